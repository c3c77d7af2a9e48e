myriad_library(myr_net myr_ops myr_protocol)
