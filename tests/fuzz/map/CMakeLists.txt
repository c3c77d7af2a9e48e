myriad_fuzzer(movingai myr_map_tool)
myriad_fuzzer(tiled myr_map_tool)
myriad_fuzzer(stored_map myr_map_tool)
myriad_fuzzer(saved_routes myr_map_tool)
