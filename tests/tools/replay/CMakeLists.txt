myriad_suite(replay_tool myr_matchfile)
add_dependencies(test_replay_tool myriad-replay myriad-soak myriad-server)
