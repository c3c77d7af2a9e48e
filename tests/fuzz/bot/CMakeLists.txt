myriad_fuzzer(bot_line myr_lines)
