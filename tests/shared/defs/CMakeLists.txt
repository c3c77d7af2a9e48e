myriad_suite(defs myr_shared)
