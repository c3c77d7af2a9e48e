myriad_library(myr_recording myr_sim myr_matchfile myr_protocol PkgConfig::libuv)
