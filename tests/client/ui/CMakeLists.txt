if(MYRIAD_WINDOW)
    myriad_suite(ui myr_ui)
endif()
