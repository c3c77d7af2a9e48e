if(MYRIAD_WINDOW)
    myriad_suite(window myr_scenes)
endif()
