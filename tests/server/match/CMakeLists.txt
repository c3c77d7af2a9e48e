myriad_suite(match myr_match)
