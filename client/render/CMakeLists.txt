pkg_check_modules(render_libraries REQUIRED IMPORTED_TARGET sdl2 stb)

# Debian's glad first: one installed under another Python may be a different version.
find_program(MYRIAD_GLAD glad HINTS /usr/bin REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
                   COMMAND ${MYRIAD_GLAD} --quiet --reproducible --api gl:core=3.3 --out-path ${glad}
                           --extensions GL_EXT_texture_compression_s3tc c
                   COMMENT "Generating the GL loader" VERBATIM)
add_library(myr_glad STATIC ${glad}/src/gl.c)
target_include_directories(myr_glad SYSTEM PUBLIC ${glad}/include)
target_compile_options(myr_glad PRIVATE -w)

myriad_library(myr_render myr_world PkgConfig::libuv myr_glad PkgConfig::render_libraries)
