myriad_suite(sim myr_arena)
