myriad_library(myr_protocol myr_stream_format myr_ai PkgConfig::libsodium)
