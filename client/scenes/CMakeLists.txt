myriad_library(myr_scenes myr_ui myr_audio myr_battle myr_session myr_replay)
