pkg_check_modules(mixer REQUIRED QUIET IMPORTED_TARGET SDL2_mixer)
myriad_library(myr_audio myr_base PkgConfig::mixer m)
