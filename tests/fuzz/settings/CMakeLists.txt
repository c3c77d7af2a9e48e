myriad_fuzzer(bans myr_ops)
