myriad_library(myr_soak myr_loop myr_session myr_lines myr_map_tool)
myriad_program(myriad-soak myr_soak)
