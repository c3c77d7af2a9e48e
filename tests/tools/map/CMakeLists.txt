myriad_suite(map_tool myr_map_tool)
add_dependencies(test_map_tool myriad-map)
