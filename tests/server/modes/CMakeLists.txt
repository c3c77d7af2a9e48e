myriad_suite(modes myr_arena)
