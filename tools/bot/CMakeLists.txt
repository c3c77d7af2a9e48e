myriad_library(myr_bot myr_lines myr_session)
myriad_program(myriad-bot myr_bot)
