myriad_library(myr_lobby myr_match myr_net)
