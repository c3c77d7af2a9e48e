myriad_library(myr_battle myr_render)
add_dependencies(myr_battle atlas)
