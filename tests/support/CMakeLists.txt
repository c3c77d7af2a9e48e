pkg_check_modules(criterion REQUIRED IMPORTED_TARGET GLOBAL criterion)
myriad_library(myr_test_support myr_base PkgConfig::criterion)
target_compile_definitions(myr_test_support PUBLIC MYR_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   MYR_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
