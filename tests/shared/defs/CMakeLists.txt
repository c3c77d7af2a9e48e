myriad_suite(defs myr_defs)
