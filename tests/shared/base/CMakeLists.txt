myriad_suite(base myr_base PkgConfig::libuv)
