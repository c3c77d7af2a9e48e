// The atlas as a KTX 1 file: BC3 blocks, with mipmaps.
#pragma once

#include "client/render/image.h"
#include "shared/base/bytes.h"

// Sprites lie on a grid of one texel of the last level, so no level mixes two of them.
#define MYR_ATLAS_LEVELS 5
#define MYR_ATLAS_CELL (1 << (MYR_ATLAS_LEVELS - 1))

typedef struct {
    uint32_t width, height;
    struct {
        const uint8_t *blocks; // borrowed from the file's bytes
        uint32_t size;
    } levels[MYR_ATLAS_LEVELS];
} myr_ktx;

// Both sides must be multiples of four cells.
void myr_ktx_write(const myr_image *image, myr_writer *writer);
bool myr_ktx_read(myr_reader *reader, myr_ktx *ktx, myr_error *error);
