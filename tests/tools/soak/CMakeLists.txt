myriad_suite(soak myr_soak myr_setup)
add_dependencies(test_soak myriad-soak myriad-replay)
