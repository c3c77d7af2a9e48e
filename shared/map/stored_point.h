// A point on a map, as stored forms hold it.
#pragma once

#include "shared/map/map.h"

static inline void myr_write_map_point(myr_writer *writer, myr_point point) {
    myr_write_varint(writer, (uint32_t)point.x);
    myr_write_varint(writer, (uint32_t)point.y);
}

// Fails the reader if the point is off the map.
static inline myr_point myr_read_map_point(myr_reader *reader, const myr_map *map) {
    myr_fixed x = (myr_fixed)myr_read_below(reader, (uint32_t)map->size.x);
    return (myr_point){x, (myr_fixed)myr_read_below(reader, (uint32_t)map->size.y)};
}
