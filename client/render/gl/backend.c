#include "client/render/gl/backend.h"

#include "client/render/gl/ground_cache.h"
#include "client/render/gl/ground_pass.h"
#include "client/render/gl/sprite_pass.h"
#include "client/render/ktx.h"
#include "client/render/packing.h"
#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"

#include <stdlib.h>

struct myr_gl_backend {
    myr_ground_pass ground;
    bool caches_ground;
    myr_ground_cache cache;
    const myr_draw_list *draw_list; // while it is being drawn
    myr_sprite_pass scenery, dots, icons, sprites;
    myr_landscape *loaded; // held, so that no other can take its address
    GLuint atlas_texture, inset_texture;
};

static bool upload_compressed(const myr_atlas *atlas, myr_error *error) {
    myr_path path = myr_data_path("atlas/atlas.ktx");
    myr_file file;
    if (!myr_file_read(path.text, MYR_MAX_IMAGE_BYTES, &file, error)) return false;
    myr_reader reader = myr_reader_over(file.data, file.size);
    myr_ktx ktx;
    bool usable =
        myr_ktx_read(&reader, &ktx, error) && ((ktx.width == atlas->width && ktx.height == atlas->height) ||
                                               MYR_FAIL(error, "its size is not the index's"));
    for (int level = 0; usable && level < MYR_ATLAS_LEVELS; level++)
        glCompressedTexImage2D(GL_TEXTURE_2D, level, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,
                               (GLsizei)ktx.width >> level, (GLsizei)ktx.height >> level, 0,
                               (GLsizei)ktx.levels[level].size, ktx.levels[level].blocks);
    free(file.data);
    if (usable && glGetError() != GL_NO_ERROR) usable = MYR_FAIL(error, "the GL driver refused it");
    return usable || MYR_FAIL_IN(error, "%s", path.text);
}

static void upload_levels(const myr_image *image, GLint level) {
    myr_gl_upload(image, level);
    if (level + 1 == MYR_ATLAS_LEVELS) return;
    myr_image half = myr_image_halve(image);
    upload_levels(&half, level + 1);
    myr_image_free(&half);
}

static bool upload_atlas(const myr_gl_backend_config *config, myr_error *error) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, MYR_ATLAS_LEVELS - 1);
    if (config->sheet->pixels) {
        upload_levels(config->sheet, 0);
        return true;
    }
    if (config->methods.compressed && myr_gl_takes_compressed_atlas()) {
        if (upload_compressed(config->atlas, error)) return true;
        MYR_WARNING("%s; using the PNG file", error->text);
    }
    myr_image sheet;
    if (!myr_atlas_load_sheet(config->atlas, &sheet, error)) return false;
    upload_levels(&sheet, 0);
    myr_image_free(&sheet);
    return true;
}

myr_gl_backend *myr_gl_backend_create(const myr_gl_backend_config *config, myr_error *error) {
    myr_gl_backend *gl_backend = MYR_NEW(myr_gl_backend);
    GLint minify = config->software ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
    // Only indices let one call draw the many runs that culling leaves.
    myr_draw_method for_scenery = config->methods.sprites == MYR_DRAW_EXPANDED || !myr_gl.has_buffer_textures
                                      ? MYR_DRAW_EXPANDED
                                      : MYR_DRAW_INDEXED;
    gl_backend->caches_ground = config->methods.cache_ground;
    glClearColor(0.043F, 0.055F, 0.071F, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl_backend->inset_texture = myr_gl_texture(MYR_UNIT_INSET, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl_backend->atlas_texture = myr_gl_texture(MYR_UNIT_ATLAS, minify, GL_CLAMP_TO_EDGE);
    if (upload_atlas(config, error) && myr_ground_pass_init(&gl_backend->ground, minify, error) &&
        myr_sprite_pass_init(&gl_backend->scenery, for_scenery, false, error) &&
        myr_sprite_pass_init(&gl_backend->dots, config->methods.icons, true, error) &&
        myr_sprite_pass_init(&gl_backend->icons, config->methods.icons, false, error) &&
        myr_sprite_pass_init(&gl_backend->sprites, config->methods.sprites, false, error))
        return gl_backend;
    myr_gl_backend_destroy(gl_backend);
    return NULL;
}

void myr_gl_backend_destroy(myr_gl_backend *gl_backend) {
    if (!gl_backend) return;
    myr_ground_pass_free(&gl_backend->ground);
    myr_ground_cache_free(&gl_backend->cache);
    myr_sprite_pass_free(&gl_backend->scenery);
    myr_sprite_pass_free(&gl_backend->dots);
    myr_sprite_pass_free(&gl_backend->icons);
    myr_sprite_pass_free(&gl_backend->sprites);
    myr_landscape_hold(&gl_backend->loaded, NULL);
    glDeleteTextures(2, (GLuint[]){gl_backend->atlas_texture, gl_backend->inset_texture});
    free(gl_backend);
}

// `layers` has a bit for each.
static void fill_with_layers(myr_sprite_pass *pass, const myr_batch *batch, uint32_t layers) {
    const myr_sprites *lists[MYR_LAYER_COUNT * MYR_LAYER_PARTS];
    uint32_t count = 0;
    for (int layer = 0; layer < MYR_LAYER_COUNT; layer++)
        for (int part = 0; part < MYR_LAYER_PARTS; part++)
            if (layers >> layer & 1) lists[count++] = &batch->lists[layer][part];
    myr_sprite_pass_fill(pass, lists, count);
}

void myr_gl_backend_fill_buffers(myr_gl_backend *gl_backend, const myr_draw_list *draw_list) {
    if (draw_list->landscape && draw_list->landscape != gl_backend->loaded) {
        myr_landscape_hold(&gl_backend->loaded, draw_list->landscape);
        myr_ground_pass_load(draw_list->landscape);
        gl_backend->cache.landscape = NULL;
        myr_sprite_pass_fill(&gl_backend->scenery, (const myr_sprites *[]){&draw_list->landscape->scenery},
                             1);
    }
    fill_with_layers(&gl_backend->sprites, &draw_list->batch,
                     ~(1U << MYR_LAYER_DOTS | 1U << MYR_LAYER_ICONS));
    fill_with_layers(&gl_backend->dots, &draw_list->batch, 1U << MYR_LAYER_DOTS);
    fill_with_layers(&gl_backend->icons, &draw_list->batch, 1U << MYR_LAYER_ICONS);
    if (!draw_list->inset.columns) return;
    glActiveTexture(GL_TEXTURE0 + MYR_UNIT_INSET);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, MYR_INSET_SIDE);
    myr_gl_upload(
        &(myr_image){draw_list->inset.columns, draw_list->inset.rows, (myr_pixel *)draw_list->inset.pixels},
        0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static uint32_t draw_run(const myr_sprite_pass *pass, const myr_sprite_view *view, uint32_t begin,
                         uint32_t end) {
    return myr_sprite_pass_draw(pass, view, &(myr_span){begin, end}, 1);
}

static uint32_t draw_hud(const myr_gl_backend *gl_backend, const myr_draw_list *draw_list,
                         myr_sprite_view view, myr_span hud) {
    view.view = (myr_rect){0, 0, draw_list->screen.x, draw_list->screen.y};
    view.grade = myr_matrix_grade(1, 1, MYR_WHITE);
    if (!draw_list->inset.columns) return draw_run(&gl_backend->sprites, &view, hud.begin, hud.end);

    myr_sprite_view of_inset = view;
    of_inset.texture = MYR_UNIT_INSET;
    of_inset.texture_size = (myr_vec){(float)draw_list->inset.columns, (float)draw_list->inset.rows};
    uint32_t inset =
        hud.begin + draw_list->batch.lists[MYR_LAYER_HUD][MYR_BEFORE_LAYER].count + draw_list->inset.sprite;
    uint32_t calls = draw_run(&gl_backend->sprites, &view, hud.begin, inset);
    calls += draw_run(&gl_backend->sprites, &of_inset, inset, inset + 1);
    return calls + draw_run(&gl_backend->sprites, &view, inset + 1, hud.end);
}

static myr_sprite_view view_of_world(const myr_draw_list *draw_list, myr_rect view, float opacity) {
    return (myr_sprite_view){
        .view = view,
        .screen = draw_list->screen,
        .texture_size = {(float)draw_list->atlas->width, (float)draw_list->atlas->height},
        .texture = MYR_UNIT_ATLAS,
        .grade = draw_list->grade,
        .opacity = opacity};
}

static uint32_t draw_landscape(void *context, myr_rect view) {
    const myr_gl_backend *gl_backend = context;
    const myr_draw_list *draw_list = gl_backend->draw_list;
    glClear(GL_COLOR_BUFFER_BIT);
    if (!draw_list->landscape) return 0;
    // The cache is shaded piece by piece, so its water has to stand still.
    uint32_t calls = myr_ground_pass_draw(&gl_backend->ground, draw_list, view,
                                          gl_backend->caches_ground ? 0 : draw_list->seconds);
    myr_sprite_view scenery = view_of_world(draw_list, view, draw_list->scenery_opacity);
    return calls +
           myr_sprite_pass_draw(&gl_backend->scenery, &scenery, draw_list->spans, draw_list->span_count);
}

uint32_t myr_gl_backend_draw(myr_gl_backend *gl_backend, const myr_draw_list *draw_list) {
    gl_backend->draw_list = draw_list;
    myr_gl_begin_frame();
    glViewport(0, 0, (GLsizei)draw_list->screen.x, (GLsizei)draw_list->screen.y);
    uint32_t calls = gl_backend->caches_ground && draw_list->landscape
                         ? myr_ground_cache_show(&gl_backend->cache, draw_list, draw_landscape, gl_backend)
                         : draw_landscape(gl_backend, draw_list->view);
    myr_sprite_view view = view_of_world(draw_list, draw_list->view, 1);

    uint32_t under_fog = myr_batch_count_below(&draw_list->batch, MYR_LAYER_DOTS);
    uint32_t dots = myr_batch_count_below(&draw_list->batch, MYR_LAYER_ICONS) - under_fog;
    uint32_t icons = myr_batch_count_below(&draw_list->batch, MYR_LAYER_OVERLAYS) - under_fog - dots;
    myr_span hud = {myr_batch_count_below(&draw_list->batch, MYR_LAYER_HUD) - dots - icons,
                    myr_batch_count_below(&draw_list->batch, MYR_LAYER_COUNT) - dots - icons};
    calls += draw_run(&gl_backend->sprites, &view, 0, under_fog);
    calls += draw_list->landscape ? myr_ground_pass_draw_fog(&gl_backend->ground, draw_list) : 0;
    calls += draw_run(&gl_backend->dots, &view, 0, dots);
    calls += draw_run(&gl_backend->icons, &view, 0, icons);
    calls += draw_run(&gl_backend->sprites, &view, under_fog, hud.begin);
    return calls + draw_hud(gl_backend, draw_list, view, hud);
}

myr_image myr_gl_backend_read_screen(myr_vec screen) {
    myr_image image = myr_image_blank((uint32_t)screen.x, (uint32_t)screen.y);
    for (uint32_t y = 0; y < image.height; y++) // GL counts rows from the bottom
        glReadPixels(0, (GLint)(image.height - 1 - y), (GLsizei)image.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     myr_image_at(&image, 0, y));
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) image.pixels[i].alpha = 255;
    return image;
}
