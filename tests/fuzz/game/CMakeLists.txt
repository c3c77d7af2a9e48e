myriad_fuzzer(defs myr_defs)
myriad_fuzzer(defs_coding myr_defs)
myriad_fuzzer(scenario myr_setup)
