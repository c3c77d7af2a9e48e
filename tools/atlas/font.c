#include "tools/atlas/font.h"

#include "client/render/ktx.h"
#include "shared/base/file.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"

#include <stb_truetype.h>
#include <stdlib.h>

enum { SHEET_WIDTH = 2048, MOST_ROWS = 1024, MOST_GLYPHS = 1024, ROW_STEP = 4 * MYR_ATLAS_CELL };

static const struct {
    float size;
    int last_character;
} faces[MYR_ATLAS_FACES] = {{12, 0xffff}, {14, 0xffff}, {18, 0xffff}, {28, 0xffff}, {56, 0x7e}};

// Latin with its accents, Romanian, Greek, Cyrillic, Vietnamese, punctuation, arrows and a few signs.
static const int ranges[][2] = {{0x20, 0x7e},     {0xa0, 0x17f},    {0x1a0, 0x1b0},   {0x218, 0x21b},
                                {0x384, 0x3ce},   {0x400, 0x45f},   {0x490, 0x4a3},   {0x4ae, 0x4bb},
                                {0x4d8, 0x4d9},   {0x4e8, 0x4e9},   {0x1ea0, 0x1ef9}, {0x2010, 0x2026},
                                {0x2039, 0x203a}, {0x20ac, 0x20ac}, {0x2190, 0x2195}, {0x221e, 0x221e},
                                {0x2605, 0x2606}, {0x2713, 0x2717}, {0xfffd, 0xfffd}};

static int list_characters(const stbtt_fontinfo *font, int last, int *characters) {
    int count = 0;
    for (size_t range = 0; range < MYR_COUNT_OF(ranges); range++)
        for (int character = ranges[range][0]; character <= MYR_MIN(ranges[range][1], last); character++)
            if (stbtt_FindGlyphIndex(font, character)) {
                MYR_ASSERT(count < MOST_GLYPHS);
                characters[count++] = character;
            }
    return count;
}

static bool pack_face(stbtt_pack_context *packer, const stbtt_fontinfo *font, int index, myr_face *face) {
    int characters[MOST_GLYPHS];
    stbtt_packedchar packed[MOST_GLYPHS];
    float size = faces[index].size, em = size * 0.94F, baseline = roundf(size * 0.96F);
    stbtt_pack_range range = {.font_size = STBTT_POINT_SIZE(em),
                              .array_of_unicode_codepoints = characters,
                              .num_chars = list_characters(font, faces[index].last_character, characters),
                              .chardata_for_range = packed};
    if (!stbtt_PackFontRanges(packer, font->data, 0, &range, 1)) return false;
    *face = (myr_face){size, (uint32_t)range.num_chars, MYR_NEW_ARRAY(myr_glyph, (size_t)range.num_chars)};
    for (int i = 0; i < range.num_chars; i++)
        face->glyphs[i] = (myr_glyph){(uint32_t)characters[i],
                                      {packed[i].x0, packed[i].y0, packed[i].x1, packed[i].y1},
                                      {packed[i].xoff, packed[i].yoff + baseline},
                                      packed[i].xadvance};
    return true;
}

static myr_image sheet_from(const uint8_t *coverage) {
    uint32_t rows = 0;
    for (uint32_t i = 0; i < SHEET_WIDTH * MOST_ROWS; i++)
        if (coverage[i]) rows = i / SHEET_WIDTH + 1;
    myr_image sheet = myr_image_blank(SHEET_WIDTH, (rows + ROW_STEP - 1) / ROW_STEP * ROW_STEP);
    // Blending is not linear in light, which would leave thin, pale strokes too faint.
    for (uint32_t i = 0; i < sheet.width * sheet.height; i++)
        sheet.pixels[i] = (myr_pixel){255, 255, 255, (uint8_t)(powf((float)coverage[i] / 255, 0.8F) * 255)};
    return sheet;
}

bool myr_font_rasterise(const char *path, myr_atlas *atlas, myr_image *sheet, myr_error *error) {
    myr_file file;
    if (!myr_file_read(path, MYR_MAX_IMAGE_BYTES, &file, error)) return false;
    stbtt_fontinfo font;
    stbtt_pack_context packer;
    const uint8_t *bytes = (const uint8_t *)file.data;
    uint8_t *coverage = MYR_NEW_ARRAY(uint8_t, (size_t)SHEET_WIDTH * MOST_ROWS);
    bool packed = file.size > 1024 && stbtt_GetFontOffsetForIndex(bytes, 0) == 0 &&
                  stbtt_InitFont(&font, bytes, 0) &&
                  stbtt_PackBegin(&packer, coverage, SHEET_WIDTH, MOST_ROWS, 0, 2, NULL);
    if (packed) {
        for (int face = 0; packed && face < MYR_ATLAS_FACES; face++)
            packed = pack_face(&packer, &font, face, &atlas->faces[face]);
        stbtt_PackEnd(&packer);
    }
    if (packed) *sheet = sheet_from(coverage);
    free(coverage);
    free(file.data);
    return packed || MYR_FAIL(error, "%s: not a TrueType font that fits the atlas", path);
}
