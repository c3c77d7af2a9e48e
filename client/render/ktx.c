#include "client/render/ktx.h"

#include "shared/base/limits.h"

#include <stb_dxt.h>
#include <string.h>

enum { BLOCK_SIDE = 4, BLOCK_BYTES = 16, SIDE_STEP = BLOCK_SIDE * MYR_ATLAS_CELL };

static const uint8_t identifier[] = {0xab, 'K', 'T', 'X', ' ', '1', '1', 0xbb, '\r', '\n', 0x1a, '\n'};
// Byte order; no GL type, of size 1; no GL format; COMPRESSED_RGBA_S3TC_DXT5; RGBA.
static const uint32_t before_size[] = {0x04030201, 0, 1, 0, 0x83f3, 0x1908};
// No depth and no array; one face; the levels; no keys.
static const uint32_t after_size[] = {0, 0, 1, MYR_ATLAS_LEVELS, 0};

static void write_level(const myr_image *image, myr_writer *writer) {
    myr_write_u32(writer, image->width * image->height); // BC3 takes a byte a texel
    for (uint32_t y = 0; y < image->height; y += BLOCK_SIDE)
        for (uint32_t x = 0; x < image->width; x += BLOCK_SIDE) {
            myr_pixel block[BLOCK_SIDE][BLOCK_SIDE];
            for (uint32_t row = 0; row < BLOCK_SIDE; row++)
                memcpy(block[row], myr_image_at(image, x, y + row), sizeof block[row]);
            stb_compress_dxt_block(myr_write_space(writer, BLOCK_BYTES), (const uint8_t *)block, 1,
                                   STB_DXT_HIGHQUAL);
        }
}

static void write_levels(const myr_image *image, uint32_t count, myr_writer *writer) {
    write_level(image, writer);
    if (count == 1) return;
    myr_image half = myr_image_halve(image);
    write_levels(&half, count - 1, writer);
    myr_image_free(&half);
}

void myr_ktx_write(const myr_image *image, myr_writer *writer) {
    MYR_ASSERT(image->width % SIDE_STEP == 0 && image->height % SIDE_STEP == 0);
    myr_write_bytes(writer, identifier, sizeof identifier);
    for (size_t i = 0; i < MYR_COUNT_OF(before_size); i++) myr_write_u32(writer, before_size[i]);
    myr_write_u32(writer, image->width);
    myr_write_u32(writer, image->height);
    for (size_t i = 0; i < MYR_COUNT_OF(after_size); i++) myr_write_u32(writer, after_size[i]);
    write_levels(image, MYR_ATLAS_LEVELS, writer);
}

static bool read_words(myr_reader *reader, const uint32_t *expected, size_t count) {
    bool same = true;
    for (size_t i = 0; i < count; i++) same &= myr_read_u32(reader) == expected[i];
    return same;
}

static bool is_side(uint32_t texels) {
    return texels && texels <= MYR_MAX_ATLAS_SIDE && texels % SIDE_STEP == 0;
}

bool myr_ktx_read(myr_reader *reader, myr_ktx *ktx, myr_error *error) {
    const uint8_t *start = myr_read_span(reader, sizeof identifier);
    if (!start || memcmp(start, identifier, sizeof identifier) != 0)
        return MYR_FAIL(error, "not a KTX 1 file");
    bool known = read_words(reader, before_size, MYR_COUNT_OF(before_size));
    ktx->width = myr_read_u32(reader);
    ktx->height = myr_read_u32(reader);
    known &= read_words(reader, after_size, MYR_COUNT_OF(after_size));
    if (!known || !is_side(ktx->width) || !is_side(ktx->height))
        return MYR_FAIL(error, "not a BC3 atlas with %d levels", MYR_ATLAS_LEVELS);

    for (uint32_t level = 0; level < MYR_ATLAS_LEVELS; level++) {
        uint32_t size = ktx->levels[level].size = myr_read_u32(reader);
        ktx->levels[level].blocks = myr_read_span(reader, size);
        if (reader->failed || size != (ktx->width >> level) * (ktx->height >> level))
            return MYR_FAIL(error, "level %u is cut short or damaged", level);
    }
    return true;
}
