myriad_fuzzer(defs myr_shared)
myriad_fuzzer(defs_coding myr_shared)
myriad_fuzzer(scenario myr_setup)
