myriad_library(myr_transports myr_protocol PkgConfig::libenet)
