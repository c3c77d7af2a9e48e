if(MYRIAD_WINDOW)
    myriad_suite(input myr_input)
endif()
