pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
myriad_library(myr_map_tool myr_sim PkgConfig::stb)
myriad_program(myriad-map myr_map_tool)
