myriad_suite(matchfile myr_shared)
