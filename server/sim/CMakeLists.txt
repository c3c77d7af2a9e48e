myriad_library(myr_sim myr_ai PkgConfig::libxxhash)
myriad_kernels(myr_sim)
