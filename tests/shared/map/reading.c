#include "tests/shared/map/reading.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/scratch.h"

const char *text_of(const char *format, ...) {
    static char text[8192];
    va_list arguments;
    va_start(arguments, format);
    cr_assert_lt(vsnprintf(text, sizeof text, format, arguments), (int)sizeof text);
    va_end(arguments);
    return text;
}

myr_map *read_map(const char *text) {
    myr_error error;
    myr_map *map = myr_map_load(myr_scratch_write("cartes été/Ford.MAP", text).text, &error);
    cr_assert_not_null(map, "%s", error.text);
    return map;
}

void expect_tiles(myr_map *map, const char *rows) {
    char found[256] = "";
    cr_assert_lt((map->columns + 1) * map->rows, sizeof found);
    for (uint32_t i = 0, length = 0; i < map->columns * map->rows; i++) {
        if (i > 0 && i % map->columns == 0) found[length++] = '/';
        found[length++] = ".r~#"[map->tiles[i]];
    }
    cr_expect_str_eq(found, rows, "%s, not %s", found, rows);
    myr_map_destroy(map);
}

void expect_refusal(const char *text, const char *cause) {
    myr_error error;
    myr_map *map = myr_map_load(myr_scratch_write("cartes été/bad.map", text).text, &error);
    cr_assert_null(map, "read, though %s", cause);
    cr_expect(strstr(error.text, "bad.map: ") && strstr(error.text, cause) && !strchr(error.text, '\n'),
              "\"%s\" lacks \"%s\"", error.text, cause);
}
