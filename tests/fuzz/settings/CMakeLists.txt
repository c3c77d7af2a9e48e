myriad_fuzzer(server_settings myr_loop)
myriad_fuzzer(bans myr_ops)
myriad_fuzzer(key_file myr_protocol)
myriad_fuzzer(seat_file myr_session)
