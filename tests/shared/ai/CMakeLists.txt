myriad_suite(ai myr_shared)
