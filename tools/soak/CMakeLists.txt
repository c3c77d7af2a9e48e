myriad_library(myr_soak myr_loop myr_session)
myriad_program(myriad-soak myr_soak)
