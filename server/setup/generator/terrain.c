#include "server/setup/generator/terrain.h"

#include <math.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/random.h"

static double lattice_value(uint64_t seed, int64_t x, int64_t y) {
    return myr_random(seed, (uint32_t)x, (uint32_t)y, 0) / (UINT32_MAX / 2.0) - 1;
}

double myr_blend(double a, double b, double share) {
    return a + (b - a) * share * share * (3 - 2 * share);
}

double myr_noise(uint64_t seed, myr_layout_point site, double wavelength) {
    double sum = 0, amplitude = 0.8;
    site /= wavelength;
    for (int octave = 0; octave < 4; octave++) {
        site = site * (octave ? 2 : 1) * (0.8 + 0.6 * I) + 7.3;
        double left = floor(creal(site)), top = floor(cimag(site)), across = creal(site) - left;
        int64_t x = (int64_t)left, y = (int64_t)top;
        double upper = myr_blend(lattice_value(seed, x, y), lattice_value(seed, x + 1, y), across);
        double lower = myr_blend(lattice_value(seed, x, y + 1), lattice_value(seed, x + 1, y + 1), across);
        sum += amplitude * myr_blend(upper, lower, cimag(site) - top);
        amplitude *= 0.5;
    }
    return sum;
}

void myr_smooth_terrain(myr_map *map) {
    uint8_t *smoothed = MYR_NEW_ARRAY(uint8_t, (size_t)map->columns * map->rows);
    int32_t last = (int32_t)map->columns - 1;
    for (int32_t y = 0; y <= last; y++) {
        for (int32_t x = 0; x <= last; x++) {
            int votes[MYR_WALL + 1] = {0};
            for (int32_t row = MYR_MAX(y - 1, 0); row <= MYR_MIN(y + 1, last); row++)
                for (int32_t column = MYR_MAX(x - 1, 0); column <= MYR_MIN(x + 1, last); column++)
                    votes[myr_map_tile(map, column, row)]++;
            myr_terrain best = MYR_OPEN;
            for (myr_terrain terrain = MYR_ROUGH; terrain <= MYR_WALL; terrain++)
                if (votes[terrain] > votes[best]) best = terrain;
            smoothed[y * (last + 1) + x] = best;
        }
    }
    free(map->tiles);
    map->tiles = smoothed;
}

void myr_fill_pockets(myr_map *map) {
    enum { REACHED = 0x80 };
    uint32_t size = map->columns, count = size * size, queued = 1, *queue = MYR_NEW_ARRAY(uint32_t, count);
    uint8_t *tiles = map->tiles;
    queue[0] = size / 2 * size + size / 2;
    tiles[queue[0]] |= REACHED;
    for (uint32_t next = 0; next < queued; next++) {
        uint32_t at = queue[next];
        const uint32_t beside[] = {at - (at % size > 0), at + (at % size < size - 1), at - size, at + size};
        for (size_t i = 0; i < MYR_COUNT_OF(beside); i++) {
            if (beside[i] >= count || !myr_terrain_is_passable(tiles[beside[i]])) continue;
            tiles[beside[i]] |= REACHED;
            queue[queued++] = beside[i];
        }
    }
    for (uint32_t i = 0; i < count; i++)
        tiles[i] = myr_terrain_is_passable(tiles[i]) ? MYR_WALL : tiles[i] & ~REACHED;
    free(queue);
}
