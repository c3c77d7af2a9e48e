#include "shared/net/content.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

void myr_content_write(const myr_defs *defs, const myr_map *map, myr_writer *writer) {
    myr_defs_write(defs, writer);
    myr_map_write(map, writer);
}

bool myr_content_read(myr_defs **defs, myr_map **map, myr_reader *reader, myr_error *error) {
    *defs = myr_defs_read(reader, error);
    *map = *defs ? myr_map_read(reader, error) : NULL;
    if (*map) return true;
    free(*defs);
    *defs = NULL;
    return false;
}

myr_content_hash myr_content_hash_of(const void *bytes, size_t size) {
    myr_content_hash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, bytes, size, NULL, 0);
    return hash;
}

bool myr_content_hashes_match(myr_content_hash a, myr_content_hash b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}
