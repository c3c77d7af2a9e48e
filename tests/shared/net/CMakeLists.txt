myriad_suite(net myr_protocol)
