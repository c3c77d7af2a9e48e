myriad_suite(listener myr_net)
