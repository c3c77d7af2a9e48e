myriad_library(myr_bot myr_session)
