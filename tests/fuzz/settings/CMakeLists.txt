myriad_fuzzer(server_settings myr_match)
myriad_fuzzer(bans myr_ops)
