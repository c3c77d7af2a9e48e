pkg_check_modules(sdl REQUIRED QUIET IMPORTED_TARGET sdl2)
myriad_library(myr_input myr_base PkgConfig::sdl m)
