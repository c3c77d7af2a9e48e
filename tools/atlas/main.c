// myriad-atlas: paints the art sources and a font into the renderer's one texture.
#include "client/render/ktx.h"
#include "shared/base/cli.h"
#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "tools/atlas/art.h"
#include "tools/atlas/font.h"
#include "tools/atlas/ground.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    myr_drawing *drawings;
    uint32_t count;
    myr_design design;
    myr_atlas atlas;
    myr_image sheet;
} atlas_builder;

// An animation's frames are called NAME_0, NAME_1 and so on.
static bool paint_frames(atlas_builder *work, const char *name, myr_error *error) {
    work->drawings = myr_resize(work->drawings, work->count + work->design.frames, sizeof(myr_drawing));
    for (uint32_t frame = 0; frame < work->design.frames; frame++) {
        myr_drawing *drawing = &work->drawings[work->count++];
        *drawing = myr_design_paint(&work->design, frame);
        int length = work->design.frames > 1
                         ? snprintf(drawing->name, sizeof drawing->name, "%s_%u", name, frame)
                         : snprintf(drawing->name, sizeof drawing->name, "%s", name);
        if (length >= MYR_MAX_NAME_BYTES) return MYR_FAIL(error, "the name is too long");
    }
    return true;
}

static bool paint_sprites(atlas_builder *work, const json_t *source, myr_error *error) {
    uint32_t version;
    json_t *colours = NULL, *sprites, *sprite;
    const char *name;
    if (!myr_json_only(source, MYR_NAMES("version", "colours", "sprites"), error) ||
        !myr_json_require(source, MYR_NAMES("version", "sprites"), error) ||
        !myr_json_u32(source, "version", 1, 1, &version, error) ||
        !myr_json_object(source, "colours", &colours, error) ||
        !myr_json_object(source, "sprites", &sprites, error))
        return false;
    json_object_foreach(sprites, name, sprite) {
        if (!myr_design_read(sprite, colours, &work->design, error) || !paint_frames(work, name, error))
            return MYR_FAIL_IN(error, "sprites.%s", name);
    }
    return true;
}

static bool paint_file(atlas_builder *work, const char *path, myr_error *error) {
    json_t *source = myr_json_load(path, MYR_MAX_LOOK_BYTES, error);
    bool painted = source && (paint_sprites(work, source, error) || MYR_FAIL_IN(error, "%s", path));
    json_decref(source);
    return painted;
}

static bool save_icon(const atlas_builder *work, const char *folder, myr_error *error) {
    for (uint32_t i = 0; i < work->count; i++)
        if (myr_names_match(work->drawings[i].name, "logo"))
            return myr_image_save(myr_path_format("%s/icon.png", folder).text, &work->drawings[i].image,
                                  error);
    return true;
}

static bool save(const atlas_builder *work, const char *folder, myr_error *error) {
    myr_writer ktx = {0}, index = {0};
    myr_image ground = myr_ground_noise();
    myr_ktx_write(&work->sheet, &ktx);
    myr_atlas_write(&work->atlas, &index);
    bool saved =
        myr_make_folders(folder, error) && save_icon(work, folder, error) &&
        myr_image_save(myr_path_format("%s/ground.png", folder).text, &ground, error) &&
        myr_image_save(myr_path_format("%s/atlas.png", folder).text, &work->sheet, error) &&
        myr_file_write(myr_path_format("%s/atlas.ktx", folder).text, ktx.data, ktx.size, error) &&
        myr_file_write(myr_path_format("%s/atlas.index", folder).text, index.data, index.size, error);
    myr_image_free(&ground);
    myr_writer_free(&ktx);
    myr_writer_free(&index);
    return saved;
}

static int build(atlas_builder *work, const myr_cli *flags, const char *font, const char *folder,
                 myr_error *error) {
    bool read =
        (font && folder && flags->operand_count) || MYR_FAIL(error, "give --font, --out and art sources");
    for (uint32_t i = 0; read && i < flags->operand_count; i++)
        read = paint_file(work, flags->operands[i], error);
    if (!read || !myr_font_rasterise(font, &work->atlas, &work->sheet, error) ||
        !myr_atlas_pack(&work->atlas, &work->sheet, work->drawings, work->count, error))
        return myr_give_up(MYR_EXIT_BAD_INPUT, error);
    return save(work, folder, error) ? MYR_EXIT_DONE : myr_give_up(MYR_EXIT_FAILED, error);
}

int main(int argc, char **argv) {
    const char *font = NULL, *folder = NULL;
    myr_cli flags = {.program = "myriad-atlas",
                     .usage = "--font FILE --out FOLDER ART.json...",
                     .about = "Paints art sources and a font into the window's atlas.",
                     .max_operands = MYR_OPERANDS_CAPACITY};
    const myr_cli_flag own[] = {{"font", "FILE", "a TrueType font that you trust", .path = &font},
                                {"out", "FOLDER", "where the atlas goes", .path = &folder}};
    myr_cli_add(&flags, own, MYR_COUNT_OF(own));
    myr_cli_parse_or_exit(&flags, argc, argv);

    myr_error error;
    atlas_builder *work = MYR_NEW(atlas_builder);
    int status = build(work, &flags, font, folder, &error);
    for (uint32_t i = 0; i < work->count; i++) myr_image_free(&work->drawings[i].image);
    free(work->drawings);
    myr_atlas_free(&work->atlas);
    myr_image_free(&work->sheet);
    free(work);
    return status;
}
