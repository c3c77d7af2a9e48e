myriad_library(myr_defs myr_map)
