myriad_suite(serving myr_match myr_session)
add_dependencies(test_serving myriad-server)
