myriad_suite(game myr_arena)
