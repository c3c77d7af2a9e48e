if(MYRIAD_WINDOW)
    myriad_suite(scenes myr_scenes)
endif()
