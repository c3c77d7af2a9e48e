myriad_library(myr_map_tool myr_setup myr_stb)
myriad_program(myriad-map myr_map_tool)
