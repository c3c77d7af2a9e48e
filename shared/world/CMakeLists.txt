myriad_library(myr_world myr_defs myr_simd)
myriad_kernels(myr_world)
