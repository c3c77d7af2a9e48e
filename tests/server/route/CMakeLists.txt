myriad_suite(route myr_map_tool)
