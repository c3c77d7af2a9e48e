// What a client must load before it can follow a match: the definitions and the map.
#pragma once

#include "shared/defs/defs.h"
#include "shared/map/map.h"

typedef struct {
    uint8_t bytes[16];
} myr_content_hash;

void myr_content_write(const myr_defs *defs, const myr_map *map, myr_writer *writer);
// The caller owns both on success.
bool myr_content_read(myr_defs **defs, myr_map **map, myr_reader *reader, myr_error *error);

// Cryptographic, since clients keep content from one server under this name and use it on another.
myr_content_hash myr_content_hash_of(const void *bytes, size_t size);
bool myr_content_hashes_match(myr_content_hash a, myr_content_hash b);
