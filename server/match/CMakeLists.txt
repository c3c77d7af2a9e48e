myriad_library(myr_match myr_ops myr_setup myr_stream myr_recording PkgConfig::libuv)
