myriad_library(myr_sim myr_shared)
include(${PROJECT_SOURCE_DIR}/cmake/kernels.cmake)
myriad_kernels(myr_sim kernels)
