myriad_library(myr_simd)
