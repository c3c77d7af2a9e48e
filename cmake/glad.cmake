# The target myr_glad: the loader of OpenGL.
# Debian's glad first: one installed under another Python may be a different version.
find_program(MYRIAD_GLAD glad HINTS /usr/bin REQUIRED)
# Neither version can say which it is, but only the first has this flag.
execute_process(COMMAND ${MYRIAD_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(glad_help MATCHES "--generator")
    set(found ${MYRIAD_GLAD})
    unset(MYRIAD_GLAD CACHE) # so that the next run looks again
    message(FATAL_ERROR "${found} is glad 1, and the window needs glad 2 (\"glad2\" on PyPI). "
                        "Install that, or name it with -DMYRIAD_GLAD=PATH.")
endif()
set(glad ${PROJECT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
                   COMMAND ${MYRIAD_GLAD} --quiet --reproducible --api gl:core=3.3 --out-path ${glad}
                           --extensions GL_EXT_texture_compression_s3tc c
                   COMMENT "Generating the GL loader" VERBATIM)
add_library(myr_glad STATIC ${glad}/src/gl.c)
target_include_directories(myr_glad SYSTEM PUBLIC ${glad}/include)
target_compile_options(myr_glad PRIVATE -w)
