myriad_suite(maths myr_base)
