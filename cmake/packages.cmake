# The outside libraries of a native build. Each becomes the target PkgConfig::NAME, which a
# library of ours names only if its own files use it.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
foreach(package libuv libenet libwebsockets libsodium jansson expat libutf8proc libzstd zlib libxxhash lua5.4)
    pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET ${package})
endforeach()
if(MYRIAD_WINDOW)
    foreach(package sdl2 SDL2_mixer)
        pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET ${package})
    endforeach()
    include(cmake/glad.cmake)
endif()
