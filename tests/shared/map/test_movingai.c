#include <criterion/criterion.h>

#include "tests/shared/map/reading.h"

Test(movingai, letters_become_terrain) {
    myr_map *map = read_map("type octile\nheight 2\nwidth 4\nmap\n.GSW\n@TO?\n");
    cr_assert_str_eq(map->name, "Ford");
    expect_tiles(map, "...~/####");
}

Test(movingai, a_bom_crlf_case_and_blank_lines_change_nothing) {
    expect_tiles(
        read_map("\xef\xbb\xbfType octile\r\n\r\nWIDTH 2.0\r\nHeight\t1e0\r\nMAP\r\nw. \r\n\r\n\r\n"), "~.");
}

Test(movingai, faults_name_their_line) {
    expect_refusal("", "line 1: the file ends before");
    expect_refusal("type octile\nhieght 2\n", "line 2: expected type, height");
    expect_refusal("height 2\nmap\n", "line 2: the header lacks");
    expect_refusal("height 2\nheight 3\n", "line 2: height is given twice");
    expect_refusal("height 4097\n", "line 1: height must be from 1 to 4096");
    expect_refusal("height 2\nwidth 2\nmap\n..\n.\n", "line 5: the row has 1 tiles, but the width is 2");
    expect_refusal("height 2\nwidth 2\nmap\n..\n", "line 4: the file ends after 1 rows");
    expect_refusal("height 1\nwidth 2\nmap\n..\n..\n", "line 5: there are more rows");
}
