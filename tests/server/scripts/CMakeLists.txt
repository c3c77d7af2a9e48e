myriad_suite(scripts myr_arena myr_matchfile)
add_dependencies(test_scripts myriad-soak myriad-replay)
