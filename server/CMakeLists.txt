myriad_program(myriad-server myr_loop)
