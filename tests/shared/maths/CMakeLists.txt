myriad_suite(maths myr_shared)
