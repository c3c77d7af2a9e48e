myriad_fuzzer(handshake myr_net myr_transports)
target_sources(fuzz_handshake PRIVATE ${PROJECT_SOURCE_DIR}/tests/server/net/raw_client.c)
myriad_fuzzer(to_server myr_loop)
myriad_fuzzer(to_client myr_session)
