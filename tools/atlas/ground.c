#include "tools/atlas/ground.h"

#include "client/render/geometry.h"

#include <stb_perlin.h>

enum { SIDE = 512 };

// Octaves from `coarsest` to `finest` waves across the picture. Each wraps, so the picture tiles.
static float clouds(float x, float y, int coarsest, int finest, float falloff, int seed) {
    float sum = 0, strength = 1;
    for (int waves = coarsest; waves <= finest; waves *= 2) {
        float scale = (float)waves / SIDE;
        sum += strength * stb_perlin_noise3_seed(x * scale, y * scale, 0.4F, waves, waves, 0, seed + waves);
        strength *= falloff;
    }
    return sum;
}

static float height_at(float x, float y) {
    return clouds(x, y, 8, 64, 0.5F, 3) - fabsf(clouds(x, y, 16, 128, 0.45F, 4)) * 0.6F;
}

static uint8_t to_byte(float around_zero) {
    return (uint8_t)(myr_ramp(around_zero, -1, 1) * 255);
}

myr_image myr_ground_noise(void) {
    myr_image image = myr_image_blank(SIDE, SIDE);
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++) {
            float x = (float)column, y = (float)row;
            *myr_image_at(&image, column, row) =
                (myr_pixel){to_byte(clouds(x, y, 4, 128, 0.58F, 0)), to_byte(clouds(x, y, 8, 64, 0.52F, 1)),
                            to_byte(clouds(x, y, 32, 256, 1.25F, 2) * 0.4F),
                            to_byte((height_at(x + 1, y + 1.2F) - height_at(x, y)) * 4.5F)};
        }
    return image;
}
