myriad_suite(ai myr_ai)
