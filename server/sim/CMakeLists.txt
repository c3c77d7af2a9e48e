myriad_library(myr_sim myr_shared)
