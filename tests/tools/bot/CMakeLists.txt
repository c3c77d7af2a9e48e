myriad_suite(bot myr_bot)
add_dependencies(test_bot myriad-bot myriad-server)
