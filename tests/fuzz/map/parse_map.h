// What the targets for map files share.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/map/load.h"
#include "tests/fuzz/fuzz.h"

// Whatever is read must survive being stored.
static inline void parse_map(const uint8_t *data, size_t size, const char *path) {
    char *text = memcpy(MYR_NEW_ARRAY(char, size + 1), data, size);
    myr_error error;
    myr_map_source source;
    myr_map *map =
        myr_text_normalise(text, &size, &error) ? myr_map_parse(text, size, path, &source, &error) : NULL;
    free(text);
    if (!map) return;
    myr_writer stored = {0};
    myr_map_write(map, &stored);
    myr_reader reader = myr_reader_over(stored.data, stored.size);
    myr_map *copy = myr_map_read(&reader, &error);
    MYR_ASSERT(copy && memcmp(copy->tiles, map->tiles, (size_t)map->columns * map->rows) == 0);
    myr_writer_free(&stored);
    myr_map_destroy(copy);
    myr_map_destroy(map);
}
