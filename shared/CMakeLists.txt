pkg_check_modules(shared_libraries REQUIRED IMPORTED_TARGET
                  libuv libenet libsodium jansson expat libzstd zlib libxxhash)
myriad_library(myr_shared PkgConfig::shared_libraries Threads::Threads m)
set_source_files_properties(base/version.c PROPERTIES COMPILE_DEFINITIONS MYR_VERSION="${PROJECT_VERSION}")
include(${PROJECT_SOURCE_DIR}/cmake/kernels.cmake)
myriad_kernels(myr_shared world/kernels)
