myriad_suite(matchfile myr_matchfile)
