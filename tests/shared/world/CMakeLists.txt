myriad_suite(world myr_world)
