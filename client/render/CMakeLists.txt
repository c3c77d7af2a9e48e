myriad_library(myr_render myr_world myr_stb PkgConfig::sdl2 NATIVE PkgConfig::libuv myr_glad)
