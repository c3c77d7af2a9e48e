if(MYRIAD_WINDOW)
    myriad_fuzzer(window_settings myr_input)
    myriad_fuzzer(window_looks myr_render)
endif()
