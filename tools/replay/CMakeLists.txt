myriad_library(myr_replay_tool myr_match)
myriad_program(myriad-replay myr_replay_tool)
