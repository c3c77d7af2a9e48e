myriad_suite(world myr_shared)
