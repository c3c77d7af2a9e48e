myriad_program(myriad myr_scenes)
