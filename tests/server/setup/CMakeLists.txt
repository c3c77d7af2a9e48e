myriad_suite(setup myr_setup)
