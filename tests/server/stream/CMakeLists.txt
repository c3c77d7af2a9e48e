myriad_suite(stream myr_stream_rig)
