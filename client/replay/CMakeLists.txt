myriad_library(myr_replay myr_shared)
