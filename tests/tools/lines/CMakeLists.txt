myriad_suite(lines myr_lines)
