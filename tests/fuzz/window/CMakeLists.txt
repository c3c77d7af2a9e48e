if(MYRIAD_WINDOW)
    myriad_fuzzer(window_settings myr_input)
endif()
