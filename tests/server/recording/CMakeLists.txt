myriad_suite(recording myr_recording_fixture)
# test_gaps.c stands between the recorder and the disk.
target_link_options(test_recording PRIVATE -Wl,--wrap=pwrite)
