myriad_library(myr_matchfile myr_world PkgConfig::libxxhash PkgConfig::libzstd PkgConfig::libsodium)
