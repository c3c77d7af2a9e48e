myriad_library(myr_base PkgConfig::jansson PkgConfig::libutf8proc Threads::Threads m)

set(version_header ${CMAKE_CURRENT_BINARY_DIR}/built_version.h)
add_custom_target(version BYPRODUCTS ${version_header} VERBATIM
                  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DRELEASE=${PROJECT_VERSION}
                          -DOUTPUT=${version_header} -P ${PROJECT_SOURCE_DIR}/cmake/write_version.cmake)
add_dependencies(myr_base version)
set_source_files_properties(version.c PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
