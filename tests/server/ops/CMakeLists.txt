myriad_suite(ops myr_ops)
