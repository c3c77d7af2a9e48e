myriad_suite(base myr_shared)
