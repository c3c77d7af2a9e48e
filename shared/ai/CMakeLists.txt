myriad_library(myr_ai myr_orders)
