// Real frames through GL, read back.
#include "client/render/draw_list.h"
#include "shared/base/random.h"
#include "tests/client/render/screen.h"

#define RED 0xff0000ffU
#define GREEN 0x00ff00ffU
#define BLUE 0x0000ffffU
#define MAGENTA 0xff00ffffU
#define NOTHING 0x0b0e12ffU

static myr_draw_list *begin(myr_renderer *renderer) {
    return myr_canvas_draw_list(myr_renderer_begin(renderer));
}

static myr_sprite *add_box(myr_draw_list *draw_list, myr_layer layer, myr_layer_part part, myr_rect box,
                           myr_colour colour) {
    return myr_sprites_add(&draw_list->batch.lists[layer][part],
                           myr_sprite_solid(myr_atlas_art(draw_list->atlas, "solid"), box, colour));
}

static void assert_alike(myr_image *a, myr_image *b, int tolerance, uint32_t exceptions, const char *what) {
    uint32_t unlike = 0;
    for (uint32_t y = 0; y < a->height; y++)
        for (uint32_t x = 0; x < a->width; x++)
            unlike += difference(colour_at(a, x, y), colour_at(b, x, y)) > tolerance;
    cr_assert_leq(unlike, exceptions, "%s: %u pixels differ", what, unlike);
}

Test(frames, layers_hooks_and_y_decide_what_lies_on_top) {
    myr_renderer *renderer = open_screen((myr_renderer_config){0});
    myr_draw_list *draw_list = begin(renderer);
    add_box(draw_list, MYR_LAYER_TURRETS, MYR_IN_LAYER, (myr_rect){0, 0, 10, 10}, RED);
    add_box(draw_list, MYR_LAYER_HULLS, MYR_AFTER_LAYER, (myr_rect){0, 0, 20, 10}, GREEN);
    add_box(draw_list, MYR_LAYER_HULLS, MYR_IN_LAYER, (myr_rect){0, 0, 30, 10}, BLUE);
    add_box(draw_list, MYR_LAYER_HULLS, MYR_BEFORE_LAYER, (myr_rect){0, 0, 40, 10}, MYR_WHITE);
    for (myr_layer layer = MYR_LAYER_MARKS; layer <= MYR_LAYER_HULLS; layer += 2) {
        add_box(draw_list, layer, MYR_IN_LAYER, (myr_rect){20.0F * (float)layer, 55, 10, 10}, RED);
        add_box(draw_list, layer, MYR_IN_LAYER, (myr_rect){20.0F * (float)layer, 50, 10, 10}, GREEN);
    }
    myr_image image = myr_renderer_submit_and_read(renderer);
    const myr_colour stripes[] = {RED, GREEN, BLUE, MYR_WHITE, NOTHING};
    for (uint32_t i = 0; i < MYR_COUNT_OF(stripes); i++) ASSERT_PIXEL(&image, 10 * i + 5, 5, stripes[i]);
    ASSERT_PIXEL(&image, 20 * MYR_LAYER_MARKS + 5, 57, GREEN);
    ASSERT_PIXEL(&image, 20 * MYR_LAYER_HULLS + 5, 57, RED);
    myr_image_free(&image);
    close_screen(renderer);
}

Test(frames, a_sprite_is_placed_by_the_view_turned_clockwise_and_blended) {
    myr_renderer *renderer = open_screen((myr_renderer_config){0});
    myr_draw_list *draw_list = begin(renderer);
    draw_list->view = (myr_rect){1000000, 500000, 10 * SCREEN_WIDTH, 10 * SCREEN_HEIGHT};
    add_box(draw_list, MYR_LAYER_HULLS, MYR_IN_LAYER, (myr_rect){1000400, 500550, 800, 100}, RED)->angle =
        MYR_FULL_TURN / 8;
    add_box(draw_list, MYR_LAYER_EFFECTS, MYR_IN_LAYER, (myr_rect){1000550, 500350, 100, 100}, 0x0000ff80);
    add_box(draw_list, MYR_LAYER_EFFECTS, MYR_IN_LAYER, (myr_rect){1000950, 500750, 100, 100}, GREEN)->glow =
        255;
    myr_image image = myr_renderer_submit_and_read(renderer);
    ASSERT_PIXEL(&image, 80, 60, RED);
    ASSERT_PIXEL(&image, 100, 40, NOTHING);
    ASSERT_PIXEL(&image, 60, 40, 0x800080ff);
    ASSERT_PIXEL(&image, 100, 80, 0xffff00ff);
    myr_image_free(&image);
    close_screen(renderer);
}

static void save_square(const char *name, myr_pixel pixel) {
    myr_image image = myr_image_blank(32, 32);
    for (uint32_t i = 0; i < 32 * 32; i++) image.pixels[i] = pixel;
    myr_error error;
    cr_assert(myr_image_save(myr_scratch_write(name, "").text, &image, &error), "%s", error.text);
    myr_image_free(&image);
}

Test(frames, matrices_repaint_a_mods_sprite_within_one_draw_call) {
    save_square("mod/Paint.PNG", (myr_pixel){255, 0, 255, 255});
    myr_scratch_write("mod/tank.png", "not a picture");
    myr_renderer *renderer = open_screen((myr_renderer_config){.sprite_folder = "mod"});
    cr_assert(strstr(myr_renderer_warning(renderer), "tank.png: not a PNG"));
    myr_draw_list *draw_list = begin(renderer);
    cr_assert_gt(myr_atlas_find(draw_list->atlas, "tank")->extent.x, 200, "the shipped sprite stays");
    const uint8_t matrices[] = {MYR_MATRIX_PLAIN, MYR_MATRIX_TEAM, MYR_MATRIX_TEAM + 15, MYR_MATRIX_FLASH,
                                MYR_MATRIX_DIMMED};
    for (uint32_t i = 0; i < MYR_COUNT_OF(matrices); i++)
        myr_sprites_add(myr_batch_layer(&draw_list->batch, MYR_LAYER_HULLS),
                        myr_sprite_sized(myr_atlas_find(draw_list->atlas, "paint"),
                                         (myr_vec){15 + 30.0F * (float)i, 20}, 20, MYR_WHITE, matrices[i]));
    myr_image image = myr_renderer_submit_and_read(renderer);
    ASSERT_PIXEL(&image, 15, 20, MAGENTA);
    ASSERT_PIXEL(&image, 45, 20, myr_player_colour(0));
    ASSERT_PIXEL(&image, 75, 20, myr_player_colour(15));
    cr_assert_gt(myr_image_at(&image, 105, 20)->red, myr_image_at(&image, 45, 20)->red + 80);
    cr_assert_lt(myr_image_at(&image, 135, 20)->blue, myr_image_at(&image, 45, 20)->blue - 80);
    cr_assert_eq(myr_renderer_stats(renderer).draw_calls, 1);
    myr_image_free(&image);
    close_screen(renderer);
}

Test(frames, the_grade_spares_the_hud_and_clips_cost_no_draw_call) {
    myr_renderer *renderer = open_screen((myr_renderer_config){0});
    myr_canvas *canvas = myr_renderer_begin(renderer);
    myr_canvas_draw_list(canvas)->grade = myr_matrix_grade(0, 1, MYR_WHITE);
    add_box(myr_canvas_draw_list(canvas), MYR_LAYER_HULLS, MYR_IN_LAYER, (myr_rect){0, 0, 10, 10}, GREEN);
    myr_canvas_place(canvas, (myr_transform){.x = 20, .scale = 2});
    for (int i = 0; i < 10; i++) {
        myr_canvas_push_clip(canvas, (myr_rect){5.0F * (float)i, 0, 2, 3});
        myr_canvas_fill(canvas, (myr_rect){0, 0, 100, 100}, GREEN);
        myr_canvas_pop_clip(canvas);
    }
    myr_image image = myr_renderer_submit_and_read(renderer);
    ASSERT_PIXEL(&image, 5, 5, 0x969696ff);
    cr_assert_eq(count_pixels_like(&image, GREEN, 0), 10 * 4 * 6);
    cr_assert_eq(myr_renderer_stats(renderer).draw_calls, 2);
    myr_image_free(&image);
    close_screen(renderer);
}

Test(frames, text_lies_within_its_measured_box) {
    myr_renderer *renderer = open_screen((myr_renderer_config){0});
    myr_canvas *canvas = myr_renderer_begin(renderer);
    float width = myr_canvas_text(canvas, (myr_vec){10, 10}, "Zoë Ωμέγα Жук", (myr_text_style){.size = 14});
    myr_image image = myr_renderer_submit_and_read(renderer);
    myr_rect box = myr_rect_grow((myr_rect){10, 10, width, myr_line_height(14)}, 1);
    uint32_t inked = 0;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++) {
            if (myr_image_at(&image, x, y)->red < 128) continue;
            cr_assert(myr_rect_holds(box, (myr_vec){(float)x, (float)y}), "%u, %u", x, y);
            inked++;
        }
    cr_assert_gt(inked, 150);
    myr_image_free(&image);
    close_screen(renderer);
}

static myr_image draw_army(myr_draw_methods methods) {
    myr_renderer *renderer = open_screen((myr_renderer_config){.methods = &methods});
    myr_draw_list *draw_list = begin(renderer);
    myr_rng rng = {1};
    for (uint32_t i = 0; i < 40; i++) {
        myr_vec at = {(float)(10 + myr_rng_below(&rng, 140)), (float)(10 + myr_rng_below(&rng, 100))};
        uint8_t team = MYR_MATRIX_TEAM + i % MYR_MAX_PLAYERS;
        myr_sprites_add(myr_batch_layer(&draw_list->batch, MYR_LAYER_HULLS),
                        myr_sprite_placed(myr_atlas_art(draw_list->atlas, "tank"),
                                          (myr_transform){at.x, at.y, (float)i, 0.25F}, MYR_WHITE, team));
        add_box(draw_list, i % 2 ? MYR_LAYER_ICONS : MYR_LAYER_DOTS, MYR_IN_LAYER,
                (myr_rect){at.x, at.y, 4, 4}, GREEN);
    }
    myr_image image = myr_renderer_submit_and_read(renderer);
    close_screen(renderer);
    return image;
}

Test(frames, every_method_and_the_compressed_atlas_give_the_same_picture) {
    myr_image expected = draw_army((myr_draw_methods){.sprites = MYR_DRAW_SINGLY, .icons = MYR_DRAW_SINGLY});
    cr_assert_lt(count_pixels_like(&expected, NOTHING, 4), SCREEN_WIDTH * SCREEN_HEIGHT / 2);
    cr_assert_gt(count_pixels_like(&expected, GREEN, 0), 500);
    for (myr_draw_method method = MYR_DRAW_EXPANDED; method < MYR_DRAW_METHODS; method++) {
        myr_image image =
            draw_army((myr_draw_methods){.sprites = MYR_MIN(method, MYR_DRAW_INSTANCED), .icons = method});
        assert_alike(&expected, &image, 2, 0, myr_draw_method_name(method));
        myr_image_free(&image);
    }
    myr_image compressed = draw_army(
        (myr_draw_methods){.sprites = MYR_DRAW_INDEXED, .icons = MYR_DRAW_INDEXED, .compressed = true});
    assert_alike(&expected, &compressed, 64, SCREEN_WIDTH * SCREEN_HEIGHT / 50, "compressed");
    cr_assert(memcmp(expected.pixels, compressed.pixels, sizeof(myr_pixel) * SCREEN_WIDTH * SCREEN_HEIGHT) !=
                  0,
              "the KTX file was not used");
    myr_image_free(&compressed);
    myr_image_free(&expected);
}

static myr_image pan_over_ground(bool cached) {
    myr_draw_methods methods = {
        .sprites = MYR_DRAW_INDEXED, .icons = MYR_DRAW_INDEXED, .cache_ground = cached};
    myr_renderer *renderer = open_screen((myr_renderer_config){.methods = &methods});
    myr_landscape *landscape = myr_landscape_create((myr_point){8000 * MYR_PX, 8000 * MYR_PX}, (myr_image){0},
                                                    256, (myr_sprites){0});
    static const myr_vec corners[] = {{100, 100}, {107, 100}, {103, 109}, {95, 102}, {101, 96}};
    myr_image image = {0};
    for (size_t i = 0; i < MYR_COUNT_OF(corners); i++) {
        myr_draw_list *draw_list = begin(renderer);
        draw_list->view =
            (myr_rect){16 * corners[i].x, 16 * corners[i].y, 16 * SCREEN_WIDTH, 16 * SCREEN_HEIGHT};
        myr_draw_list_show_landscape(draw_list, landscape, 1);
        myr_image_free(&image);
        image = myr_renderer_submit_and_read(renderer);
    }
    myr_landscape_hold(&landscape, NULL);
    close_screen(renderer);
    return image;
}

Test(frames, the_kept_ground_scrolls_to_what_shading_it_afresh_gives) {
    myr_image fresh = pan_over_ground(false), kept = pan_over_ground(true);
    cr_assert_eq(count_pixels_like(&fresh, NOTHING, 8), 0);
    cr_assert_lt(count_pixels_like(&fresh, colour_at(&fresh, 0, 0), 2), SCREEN_WIDTH * SCREEN_HEIGHT / 2,
                 "the ground is not flat");
    assert_alike(&fresh, &kept, 2, 0, "the cache");
    myr_image_free(&fresh);
    myr_image_free(&kept);
}
