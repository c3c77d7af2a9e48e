myriad_suite(map myr_shared)
