myriad_library(myr_stream myr_shared)
