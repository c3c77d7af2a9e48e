#include "client/render/atlas.h"

#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The index file: version, size, the art, then each face with its glyphs.
enum { INDEX_VERSION = 1, LEAST_ENTRY_BYTES = 21 };

void myr_atlas_free(myr_atlas *atlas) {
    free(atlas->art);
    for (int face = 0; face < MYR_ATLAS_FACES; face++) free(atlas->faces[face].glyphs);
    *atlas = (myr_atlas){0};
}

// Where the name is or would go.
static uint32_t place_of(const myr_atlas *atlas, const char *name) {
    uint32_t low = 0, high = atlas->art_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (strcasecmp(atlas->art[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const myr_art *myr_atlas_find(const myr_atlas *atlas, const char *name) {
    uint32_t place = place_of(atlas, name);
    return place < atlas->art_count && !strcasecmp(atlas->art[place].name, name) ? &atlas->art[place] : NULL;
}

const myr_art *myr_atlas_art(const myr_atlas *atlas, const char *name) {
    const myr_art *art = myr_atlas_find(atlas, name);
    return art ? art : myr_atlas_find(atlas, "missing");
}

void myr_atlas_put(myr_atlas *atlas, const myr_art *art) {
    uint32_t place = place_of(atlas, art->name);
    if (!myr_atlas_find(atlas, art->name)) {
        atlas->art = myr_resize(atlas->art, atlas->art_count + 1, sizeof *art);
        memmove(&atlas->art[place + 1], &atlas->art[place], (atlas->art_count++ - place) * sizeof *art);
    }
    atlas->art[place] = *art;
}

const myr_face *myr_atlas_face(const myr_atlas *atlas, float size) {
    const myr_face *face = atlas->faces;
    while (face < &atlas->faces[MYR_ATLAS_FACES - 1] && face->size < size - 0.25F) face++;
    return face;
}

static int compare_with_glyph(const void *character, const void *glyph) {
    uint32_t wanted = *(const uint32_t *)character, found = ((const myr_glyph *)glyph)->character;
    return (wanted > found) - (wanted < found);
}

const myr_glyph *myr_face_glyph(const myr_face *face, uint32_t character) {
    return bsearch(&character, face->glyphs, face->glyph_count, sizeof(myr_glyph), compare_with_glyph);
}

static void write_place(myr_writer *writer, myr_texels texels, const float *numbers, size_t count) {
    const uint16_t edges[] = {texels.left, texels.top, texels.right, texels.bottom};
    for (size_t i = 0; i < MYR_COUNT_OF(edges); i++) myr_write_u16(writer, edges[i]);
    for (size_t i = 0; i < count; i++) myr_write_f32(writer, numbers[i]);
}

void myr_atlas_write(const myr_atlas *atlas, myr_writer *writer) {
    myr_write_u32(writer, INDEX_VERSION);
    myr_write_varint(writer, atlas->width);
    myr_write_varint(writer, atlas->height);
    myr_write_varint(writer, atlas->art_count);
    for (const myr_art *art = atlas->art; art < atlas->art + atlas->art_count; art++) {
        myr_write_text(writer, art->name);
        float numbers[] = {art->box.x,      art->box.y,    art->box.width,
                           art->box.height, art->extent.x, art->extent.y};
        write_place(writer, art->texels, numbers, MYR_COUNT_OF(numbers));
    }
    for (const myr_face *face = atlas->faces; face < atlas->faces + MYR_ATLAS_FACES; face++) {
        myr_write_f32(writer, face->size);
        myr_write_varint(writer, face->glyph_count);
        for (const myr_glyph *glyph = face->glyphs; glyph < face->glyphs + face->glyph_count; glyph++) {
            myr_write_varint(writer, glyph->character);
            write_place(writer, glyph->texels, (float[]){glyph->offset.x, glyph->offset.y, glyph->advance},
                        3);
        }
    }
}

static myr_texels read_texels(myr_reader *reader) {
    uint16_t left = myr_read_u16(reader), top = myr_read_u16(reader), right = myr_read_u16(reader);
    return (myr_texels){left, top, right, myr_read_u16(reader)};
}

static myr_vec read_vec(myr_reader *reader) {
    float x = myr_read_f32(reader);
    return (myr_vec){x, myr_read_f32(reader)};
}

static uint32_t read_count(myr_reader *reader) {
    return myr_read_below(reader, (uint32_t)(myr_reader_left(reader) / LEAST_ENTRY_BYTES + 1));
}

static void read_art(myr_reader *reader, myr_art *art) {
    myr_read_text(reader, art->name, sizeof art->name);
    art->texels = read_texels(reader);
    myr_vec corner = read_vec(reader), size = read_vec(reader);
    art->box = (myr_rect){corner.x, corner.y, size.x, size.y};
    art->extent = read_vec(reader);
    if (art->extent.x <= 0 || art->extent.y <= 0) reader->failed = true;
}

static void read_face(myr_reader *reader, myr_face *face) {
    face->size = myr_read_f32(reader);
    face->glyph_count = read_count(reader);
    face->glyphs = MYR_NEW_ARRAY(myr_glyph, face->glyph_count + 1);
    for (myr_glyph *glyph = face->glyphs; glyph < face->glyphs + face->glyph_count; glyph++) {
        glyph->character = myr_read_below(reader, UINT32_MAX);
        glyph->texels = read_texels(reader);
        glyph->offset = read_vec(reader);
        glyph->advance = myr_read_f32(reader);
    }
    if (face->size < 1 || !myr_face_glyph(face, '?')) reader->failed = true;
}

bool myr_atlas_read(myr_reader *reader, myr_atlas *atlas, myr_error *error) {
    *atlas = (myr_atlas){0};
    if (myr_read_u32(reader) != INDEX_VERSION)
        return MYR_FAIL(error, "not an atlas index of version %d", INDEX_VERSION);
    atlas->width = myr_read_below(reader, MYR_MAX_ATLAS_SIDE + 1);
    atlas->height = myr_read_below(reader, MYR_MAX_ATLAS_SIDE + 1);
    atlas->art_count = read_count(reader);
    atlas->art = MYR_NEW_ARRAY(myr_art, atlas->art_count + 1);
    for (uint32_t i = 0; i < atlas->art_count; i++) read_art(reader, &atlas->art[i]);
    for (int face = 0; face < MYR_ATLAS_FACES; face++) read_face(reader, &atlas->faces[face]);
    if (!reader->failed && myr_atlas_find(atlas, "missing")) return true;
    myr_atlas_free(atlas);
    return MYR_FAIL(error, "cut short or damaged");
}

bool myr_atlas_load(myr_atlas *atlas, myr_error *error) {
    myr_path path = myr_data_path("atlas/atlas.index");
    myr_file file;
    if (!myr_file_read(path.text, MYR_MAX_LOOK_BYTES, &file, error)) return false;
    myr_reader reader = myr_reader_over(file.data, file.size);
    bool read = myr_atlas_read(&reader, atlas, error);
    free(file.data);
    return read || MYR_FAIL_IN(error, "%s", path.text);
}
