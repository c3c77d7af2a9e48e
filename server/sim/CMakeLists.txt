myriad_library(myr_sim myr_ai PkgConfig::libxxhash PkgConfig::lua5.4)
myriad_kernels(myr_sim)
