myriad_library(myr_base PkgConfig::jansson PkgConfig::libutf8proc Threads::Threads m)
set_source_files_properties(version.c PROPERTIES COMPILE_DEFINITIONS MYR_VERSION="${PROJECT_VERSION}")
