myriad_suite(game myr_sim myr_setup)
