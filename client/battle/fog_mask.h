#pragma once

#include "shared/stream/picture.h"

// From 0 in the fog to 255 in sight. Beyond its edges, the edge's value goes on.
static inline uint8_t myr_fog_mask_at(const myr_fog_mask *shade, myr_point at) {
    if (!shade->columns) return 255;
    int64_t column = ((int64_t)at.x - shade->corner.x) / shade->cell,
            row = ((int64_t)at.y - shade->corner.y) / shade->cell;
    return shade->seen[MYR_CLAMP(row, 0, shade->rows - 1) * MYR_FOG_MASK_SIDE +
                       MYR_CLAMP(column, 0, shade->columns - 1)];
}
