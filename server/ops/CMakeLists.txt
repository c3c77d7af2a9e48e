pkg_check_modules(ops_libraries REQUIRED IMPORTED_TARGET libmicrohttpd libcurl)
myriad_library(myr_ops myr_protocol PkgConfig::libuv PkgConfig::ops_libraries)
