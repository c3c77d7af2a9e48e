myriad_suite(stepping myr_base)
add_dependencies(test_stepping myriad-soak myriad-replay myriad-bot myriad-server)
