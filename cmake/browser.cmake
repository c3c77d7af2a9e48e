# In place of packages.cmake: the client's outside libraries, compiled from the sources that
# tools/browser-libraries unpacks. They get the names that their packages have in a native build.
set(MYRIAD_LIBRARY_SOURCES ${PROJECT_SOURCE_DIR}/build/web-libraries CACHE PATH "The libraries' sources")
set(made_headers ${PROJECT_BINARY_DIR}/include)
add_library(Threads::Threads INTERFACE IMPORTED) # libc has the functions, and no thread is started

# emcc takes longer to start than clang does to compile most files, so clang is called with emcc's flags.
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE emcc_flags OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REGEX MATCH "^[0-9]+" clang_version ${CMAKE_C_COMPILER_VERSION})
find_program(MYRIAD_WASM_CLANG clang-${clang_version} REQUIRED)
set(CMAKE_C_COMPILE_OBJECT "${MYRIAD_WASM_CLANG} ${emcc_flags} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")

# library_from_source(NAME FOLDER SOURCES pattern... HEADERS folder... [DEFINE macro...])
function(library_from_source name folder)
    cmake_parse_arguments(PARSE_ARGV 2 given "" "" "SOURCES;HEADERS;DEFINE")
    list(TRANSFORM given_SOURCES PREPEND ${MYRIAD_LIBRARY_SOURCES}/${folder}/)
    list(TRANSFORM given_HEADERS PREPEND ${MYRIAD_LIBRARY_SOURCES}/${folder}/)
    file(GLOB sources ${given_SOURCES})
    add_library(outside_${name} STATIC ${sources})
    set_target_properties(outside_${name} PROPERTIES C_EXTENSIONS ON)
    target_include_directories(outside_${name} SYSTEM PUBLIC ${given_HEADERS} ${made_headers})
    target_compile_definitions(outside_${name} PRIVATE ${given_DEFINE})
    target_compile_options(outside_${name} PRIVATE -w -g0)
    add_library(PkgConfig::${name} ALIAS outside_${name})
endfunction()

set(sdl_parts "" atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file filesystem/emscripten haptic
              hidapi joystick joystick/emscripten libm loadso/dlopen locale locale/emscripten power power/emscripten
              render render/opengles2 render/software sensor sensor/dummy stdlib thread thread/generic timer timer/unix
              video video/emscripten video/yuv2rgb)
list(TRANSFORM sdl_parts REPLACE "(.+)" "src/\\1/*.c")
library_from_source(sdl2 libsdl2 SOURCES src/*.c ${sdl_parts} HEADERS include)
library_from_source(SDL2_mixer libsdl2-mixer SOURCES src/*.c src/codecs/load_*.c HEADERS include src src/codecs)
target_link_libraries(outside_SDL2_mixer PUBLIC outside_sdl2)

configure_file(${MYRIAD_LIBRARY_SOURCES}/libsodium/builds/msvc/version.h ${made_headers}/sodium/version.h COPYONLY)
set(sodium_parts * */* */*/* */*/*/*)
list(TRANSFORM sodium_parts APPEND /*.c)
library_from_source(libsodium libsodium/src/libsodium SOURCES ${sodium_parts} HEADERS include include/sodium
                    DEFINE CONFIGURED NATIVE_LITTLE_ENDIAN)
target_include_directories(outside_libsodium PRIVATE ${made_headers}/sodium)

configure_file(${MYRIAD_LIBRARY_SOURCES}/jansson/android/jansson_config.h ${made_headers}/jansson_config.h COPYONLY)
file(CONFIGURE OUTPUT ${made_headers}/jansson_private_config.h CONTENT "")
library_from_source(jansson jansson SOURCES src/*.c HEADERS src DEFINE HAVE_STDINT_H HAVE_UNISTD_H)

file(CONFIGURE OUTPUT ${made_headers}/expat_config.h CONTENT "")
library_from_source(expat expat/expat/lib SOURCES xmlparse.c xmlrole.c xmltok.c HEADERS .
                    DEFINE BYTEORDER=1234 XML_DEV_URANDOM XML_NS XML_DTD XML_GE=1 XML_CONTEXT_BYTES=1024)
library_from_source(libutf8proc utf8proc SOURCES utf8proc.c HEADERS .)
library_from_source(libzstd libzstd/lib SOURCES common/*.c compress/*.c decompress/*.c HEADERS .)
library_from_source(zlib zlib SOURCES adler32.c crc32.c inf*.c zutil.c HEADERS .)

# These two are only headers. The copy keeps the rest of this machine's headers out of the search.
find_file(MYRIAD_XXHASH_HEADER xxhash.h REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include)
configure_file(${MYRIAD_XXHASH_HEADER} ${made_headers}/xxhash.h COPYONLY)
add_library(PkgConfig::libxxhash INTERFACE IMPORTED)
target_include_directories(PkgConfig::libxxhash INTERFACE ${made_headers})
target_compile_definitions(PkgConfig::libxxhash INTERFACE XXH_INLINE_ALL)
find_path(MYRIAD_STB_DIR stb_image.h REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include/stb)
set(MYRIAD_STB_FROM_HEADERS ON CACHE BOOL "")
