myriad_library(myr_audio myr_base PkgConfig::SDL2_mixer m)
