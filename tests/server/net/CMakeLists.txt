myriad_suite(listener myr_net myr_transports)
