if(MYRIAD_WINDOW)
    myriad_suite(window myr_scenes)
    # The window looks for the server beside its own program, which here is the suite.
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    file(CREATE_LINK ../bin/myriad-server ${PROJECT_BINARY_DIR}/test-bin/myriad-server SYMBOLIC)
endif()
