myriad_suite(serving myr_soak)
add_dependencies(test_serving myriad-server)
