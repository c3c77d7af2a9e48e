myriad_suite(map myr_map)
