if(MYRIAD_WINDOW)
    myriad_suite(battle myr_battle)
endif()
