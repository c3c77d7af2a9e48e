myriad_library(myr_loop myr_lobby myr_web)
