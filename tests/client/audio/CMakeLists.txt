if(MYRIAD_WINDOW)
    myriad_suite(audio myr_audio)
endif()
