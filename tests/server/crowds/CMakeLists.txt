myriad_suite(crowds myr_arena)
