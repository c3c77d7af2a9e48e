myriad_library(myr_bot myr_session)
myriad_program(myriad-bot myr_bot)
