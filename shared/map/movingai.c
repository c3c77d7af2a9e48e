#include "shared/map/movingai.h"

#include <ctype.h>
#include <string.h>

#include "shared/base/text.h"

typedef struct {
    char *rest;
    uint32_t number;
} lines;

// The next line that is not blank, trimmed; NULL at the end.
static char *next_line(lines *input) {
    while (input->rest && *input->rest) {
        input->number++;
        char *line = myr_text_trim(strsep(&input->rest, "\n"));
        if (*line) return line;
    }
    return NULL;
}

static bool read_side(const char *key, const char *value, uint32_t *side, myr_error *error) {
    int64_t tiles = 0;
    if (*side != 0) return MYR_FAIL(error, "%s is given twice", key);
    if (!value || !myr_parse_integer(value, &tiles) || tiles < 1 || tiles > MYR_MAX_MAP_TILES)
        return MYR_FAIL(error, "%s must be from 1 to %d tiles", key, MYR_MAX_MAP_TILES);
    *side = (uint32_t)tiles;
    return true;
}

static bool read_header(lines *input, uint32_t *columns, uint32_t *rows, myr_error *error) {
    for (char *value; (value = next_line(input));) {
        const char *key = strsep(&value, " \t");
        if (myr_names_match(key, "map"))
            return (*columns && *rows) || MYR_FAIL(error, "the header lacks its width or height");
        if (myr_names_match(key, "type")) continue;
        uint32_t *side = myr_names_match(key, "width")    ? columns
                         : myr_names_match(key, "height") ? rows
                                                          : NULL;
        if (!side) return MYR_FAIL(error, "expected type, height, width or map, as in a Moving AI map");
        if (!read_side(key, value, side, error)) return false;
    }
    return MYR_FAIL(error, "the file ends before the line \"map\"");
}

static myr_terrain terrain_of(char letter) {
    switch (toupper((unsigned char)letter)) {
    case '.':
    case 'G':
    case 'S': return MYR_OPEN;
    case 'W': return MYR_WATER;
    default: return MYR_WALL;
    }
}

static bool read_rows(lines *input, myr_map *map, myr_error *error) {
    for (uint32_t row = 0; row < map->rows; row++) {
        const char *line = next_line(input);
        if (!line)
            return MYR_FAIL(error, "the file ends after %u rows, but the height is %u", row, map->rows);
        if (strlen(line) != map->columns)
            return MYR_FAIL(error, "the row has %zu tiles, but the width is %u", strlen(line), map->columns);
        uint8_t *tiles = &map->tiles[(size_t)row * map->columns];
        for (uint32_t column = 0; column < map->columns; column++) tiles[column] = terrain_of(line[column]);
    }
    return !next_line(input) || MYR_FAIL(error, "there are more rows than the height of %u", map->rows);
}

myr_map *myr_movingai_parse(char *text, myr_error *error) {
    lines input = {.rest = text};
    uint32_t columns = 0, rows = 0;
    if (read_header(&input, &columns, &rows, error)) {
        myr_map *map = myr_map_create(columns, rows);
        if (read_rows(&input, map, error)) return map;
        myr_map_destroy(map);
    }
    myr_error_prefix(error, "line %u", MYR_MAX(input.number, 1));
    return NULL;
}
