myriad_suite(net myr_shared)
