myriad_library(myr_match myr_net myr_transports myr_ops myr_setup myr_stream myr_sim myr_recording PkgConfig::libuv)
