# The outside libraries of the programs without a window. Each becomes the target PkgConfig::NAME, which a
# library of ours names only if its own files use it.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
foreach(package libuv libenet libwebsockets libsodium jansson expat libutf8proc libzstd zlib libxxhash)
    pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET ${package})
endforeach()
