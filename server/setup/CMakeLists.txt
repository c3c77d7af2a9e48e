myriad_library(myr_setup myr_sim)
