myriad_library(myr_ui myr_input myr_render)
