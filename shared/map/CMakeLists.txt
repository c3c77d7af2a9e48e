myriad_library(myr_map myr_base PkgConfig::expat PkgConfig::libzstd PkgConfig::zlib PkgConfig::libsodium)
