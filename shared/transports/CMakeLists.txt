myriad_library(myr_transports myr_protocol NATIVE PkgConfig::libenet PkgConfig::libwebsockets)
