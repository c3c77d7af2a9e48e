myriad_library(myr_web myr_net myr_transports)
