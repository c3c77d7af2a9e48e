if(MYRIAD_WINDOW)
    myriad_suite(render myr_render)
    add_dependencies(test_render atlas)
endif()
