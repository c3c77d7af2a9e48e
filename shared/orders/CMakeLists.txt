myriad_library(myr_orders myr_world)
