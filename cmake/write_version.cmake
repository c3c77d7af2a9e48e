# Run at every build, with SOURCE, RELEASE and OUTPUT set. Writes a header with the version, such as
# 0.2.0+g7e6934d1c2ab, and leaves it alone if that is unchanged. Sources without git's history give the release alone.
set(version ${RELEASE})
if(EXISTS ${SOURCE}/.git)
    execute_process(COMMAND git describe --always --abbrev=12 --exclude=* --dirty=.modified
                    WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(commit)
        string(APPEND version "+g${commit}")
    endif()
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "#define MYR_VERSION \"${version}\"\n")
