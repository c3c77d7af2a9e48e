myriad_suite(ops myr_ops)
add_dependencies(test_ops myriad-server myriad-bot)
