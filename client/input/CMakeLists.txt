myriad_library(myr_input myr_base PkgConfig::sdl2 m)
