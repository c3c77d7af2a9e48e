#include "client/render/packing.h"

#include "client/render/ktx.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

#include <dirent.h>
#include <stb_rect_pack.h>
#include <stdlib.h>
#include <string.h>

enum { CELL = MYR_ATLAS_CELL };

// With half a cell clear on each side.
static int cells_for(uint32_t texels) {
    return (int)(texels + 2 * CELL - 1) / CELL;
}

// Returns the rows of cells that the places take, or -1 if `rows` is too few.
static int find_places(stbrp_rect *places, uint32_t count, int columns, int rows) {
    stbrp_context packer;
    stbrp_node nodes[MYR_MAX_ATLAS_SIDE / CELL];
    stbrp_init_target(&packer, columns, rows, nodes, columns);
    if (!stbrp_pack_rects(&packer, places, (int)count)) return -1;
    int used = 0;
    for (uint32_t i = 0; i < count; i++) used = MYR_MAX(used, places[i].y + places[i].h);
    return used;
}

static void put(myr_atlas *atlas, myr_image *sheet, const myr_drawing *drawing, myr_texels cells) {
    const myr_image *image = &drawing->image;
    myr_image framed = myr_image_blank(cells.right - cells.left, cells.bottom - cells.top);
    uint32_t left = (framed.width - image->width) / 2, top = (framed.height - image->height) / 2;
    myr_image_paste(&framed, left, top, image);
    myr_image_bleed(&framed);
    myr_image_paste(sheet, cells.left, cells.top, &framed);
    myr_image_free(&framed);

    left += cells.left - drawing->margin;
    top += cells.top - drawing->margin;
    myr_art art = {
        .texels = {(uint16_t)left, (uint16_t)top, (uint16_t)(left + image->width + 2 * drawing->margin),
                   (uint16_t)(top + image->height + 2 * drawing->margin)},
        .box = myr_rect_grow(drawing->box, drawing->box.width / (float)image->width * (float)drawing->margin),
        .extent = {drawing->box.width, drawing->box.height}};
    myr_text_copy(art.name, sizeof art.name, drawing->name);
    myr_atlas_put(atlas, &art);
}

bool myr_atlas_pack(myr_atlas *atlas, myr_image *sheet, const myr_drawing *drawings, uint32_t count,
                    myr_error *error) {
    stbrp_rect *places = MYR_NEW_ARRAY(stbrp_rect, count);
    for (uint32_t i = 0; i < count; i++)
        places[i] =
            (stbrp_rect){.w = cells_for(drawings[i].image.width), .h = cells_for(drawings[i].image.height)};
    uint32_t top = sheet->height;
    int rows = find_places(places, count, (int)sheet->width / CELL, (int)(MYR_MAX_ATLAS_SIDE - top) / CELL);
    if (rows >= 0) {
        // Four cells make one compressed block of the last level.
        myr_image grown = myr_image_blank(sheet->width, top + (uint32_t)(rows + 3) / 4 * 4 * CELL);
        myr_image_paste(&grown, 0, 0, sheet);
        myr_image_free(sheet);
        *sheet = grown;
        atlas->width = sheet->width;
        atlas->height = sheet->height;
        for (uint32_t i = 0; i < count; i++) {
            int x = places[i].x * CELL, y = places[i].y * CELL + (int)top;
            put(atlas, sheet, &drawings[i],
                (myr_texels){(uint16_t)x, (uint16_t)y, (uint16_t)(x + places[i].w * CELL),
                             (uint16_t)(y + places[i].h * CELL)});
        }
    }
    free(places);
    return rows >= 0 ||
           MYR_FAIL(error, "the sprites do not fit in an atlas of %u x %d", sheet->width, MYR_MAX_ATLAS_SIDE);
}

bool myr_atlas_load_sheet(const myr_atlas *atlas, myr_image *sheet, myr_error *error) {
    myr_path path = myr_data_path("atlas/atlas.png");
    if (!myr_image_load(path.text, MYR_MAX_ATLAS_SIDE, sheet, error)) return false;
    if (sheet->width == atlas->width && sheet->height == atlas->height) return true;
    myr_image_free(sheet);
    return MYR_FAIL(error, "%s: its size is not the one in the atlas's index", path.text);
}

static int is_png(const struct dirent *entry) {
    return entry->d_name[0] != '.' && myr_path_has_extension(entry->d_name, ".png");
}

static bool load_drawing(const char *folder, const char *file, myr_drawing *drawing, myr_error *error) {
    myr_path path = myr_path_format("%s/%s", folder, file);
    size_t length = strlen(file) - strlen(".png");
    if (length >= sizeof drawing->name)
        return MYR_FAIL(error, "%s: the name is longer than %d bytes", path.text, MYR_MAX_NAME_BYTES - 1);
    if (!myr_image_load(path.text, MYR_MAX_SPRITE_SIDE, &drawing->image, error)) return false;
    myr_text_copy(drawing->name, length + 1, file);
    float width = (float)drawing->image.width, height = (float)drawing->image.height;
    drawing->margin = MYR_USUAL_MARGIN;
    drawing->box = (myr_rect){-width / 2, -height / 2, width, height};
    return true;
}

static void warn(myr_error *first, const myr_error *error) {
    MYR_WARNING("%s", error->text);
    if (!first->text[0]) *first = *error;
}

static uint32_t load_drawings(const char *folder, struct dirent **files, int file_count,
                              myr_drawing *drawings, myr_error *warning) {
    uint32_t count = 0;
    size_t texels = 0;
    myr_error error;
    for (int i = 0; i < file_count; i++) {
        if (count == MYR_MAX_MOD_SPRITES || texels > (size_t)MYR_MAX_ATLAS_SIDE * MYR_MAX_ATLAS_SIDE) {
            myr_error_set(&error, "%s: more than %d sprites, or more than the atlas holds", folder,
                          MYR_MAX_MOD_SPRITES);
            warn(warning, &error);
            break;
        }
        if (!load_drawing(folder, files[i]->d_name, &drawings[count], &error)) {
            warn(warning, &error);
            continue;
        }
        texels += (size_t)drawings[count].image.width * drawings[count].image.height;
        count++;
    }
    return count;
}

void myr_atlas_add_folder(myr_atlas *atlas, myr_image *sheet, const char *folder, myr_error *warning) {
    struct dirent **files;
    int file_count = scandir(folder, &files, is_png, alphasort);
    if (file_count < 0) return;
    myr_drawing *drawings = MYR_NEW_ARRAY(myr_drawing, MYR_MAX_MOD_SPRITES);
    uint32_t count = load_drawings(folder, files, file_count, drawings, warning);

    myr_error error;
    if (count && !(myr_atlas_load_sheet(atlas, sheet, &error) &&
                   myr_atlas_pack(atlas, sheet, drawings, count, &error))) {
        myr_error_prefix(&error, "%s", folder);
        warn(warning, &error);
    }
    for (uint32_t i = 0; i < count; i++) myr_image_free(&drawings[i].image);
    free(drawings);
    for (int i = 0; i < file_count; i++) free(files[i]);
    free(files);
}
