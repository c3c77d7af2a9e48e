#include "tests/client/battle/field.h"
#include "tests/client/render/screen.h"
#include "tests/support/process.h"

static myr_renderer *renderer;
static myr_image image;

static void set_up(void) {
    renderer = open_screen((myr_renderer_config){0});
    open_field();
}

static void tear_down(void) {
    myr_image_free(&image);
    close_field();
    close_screen(renderer);
}

TestSuite(pixels, .init = set_up, .fini = tear_down);

static void look(double x, double y, double zoom) {
    field.view.camera = (myr_camera){.x = x, .y = y, .zoom = zoom};
    myr_image_free(&image);
    draw_field(myr_renderer_begin(renderer), 1);
    image = myr_renderer_submit_and_read(renderer);
}

// Where the pixels in a player's colour lie.
static myr_rect patch_of(uint32_t player) {
    myr_vec low = {INFINITY, INFINITY}, high = {0};
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++) {
            if (difference(colour_at(&image, x, y), myr_player_colour(player)) > 70) continue;
            low = (myr_vec){fminf(low.x, (float)x), fminf(low.y, (float)y)};
            high = (myr_vec){fmaxf(high.x, (float)x + 1), fmaxf(high.y, (float)y + 1)};
        }
    return (myr_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

Test(pixels, tanks_show_in_their_colours_where_they_stand_and_the_way_they_face) {
    add_unit("tank", 0, point_at(4850, 5000), 0);
    add_unit("tank", 1, point_at(5150, 5050), 90);
    look(5000, 5000, 0.25);
    myr_rect blue = patch_of(0), orange = patch_of(1);
    cr_assert(blue.width > 40 && blue.width <= 56 && blue.height <= 29, "%g x %g", blue.width, blue.height);
    cr_assert(orange.height > 40 && orange.height <= 56 && orange.width <= 29);
    cr_assert(fabsf(blue.x + blue.width / 2 - 42.5F) < 4 && fabsf(blue.y + blue.height / 2 - 60) < 4);
    cr_assert(fabsf(orange.x + orange.width / 2 - 117.5F) < 4 &&
              fabsf(orange.y + orange.height / 2 - 72.5F) < 4);

    field.view.mood = MYR_MOOD_DEFEAT;
    MYR_EVENTUALLY((look(5000, 5000, 0.25), patch_of(0).width < 0));
}

Test(pixels, a_tank_never_vanishes_on_the_way_out_nor_takes_more_than_16_draw_calls) {
    add_unit("tank", 1, point_at(16000, 16000), 30);
    for (int step = 0; step < 50; step++) {
        double zoom = MYR_CLOSEST_ZOOM * pow(0.89, step);
        myr_renderer_reset_stats(renderer);
        look(16000, 16000, zoom);
        cr_assert(myr_rect_holds(myr_rect_grow(patch_of(1), 2), (myr_vec){80, 60}), "at a zoom of %g", zoom);
        cr_assert_leq(myr_renderer_stats(renderer).draw_calls, 16);
    }
}

static int brightness_at(uint32_t x, uint32_t y) {
    return myr_image_at(&image, x, y)->green;
}

Test(pixels, fog_darkens_what_no_unit_sees_with_a_soft_edge) {
    add_unit("tank", 0, point_at(16000, 16000), 0);
    look(16000, 16000, 0.02);
    int clear[SCREEN_WIDTH], between = 0;
    for (uint32_t x = 0; x < SCREEN_WIDTH; x++) clear[x] = brightness_at(x, 60);
    field.picture.player_state.fog = true;
    field.picture.player_state.player = 0;
    look(16000, 16000, 0.02);
    for (uint32_t x = 90; x < SCREEN_WIDTH; x++) {
        double share = (double)brightness_at(x, 60) / clear[x], px = (x - 80) / 0.02;
        if (px < 1400) cr_assert_gt(share, 0.95, "%g px away", px);
        if (px > 2800) cr_assert_lt(share, 0.65, "%g at %g px", share, px);
        between += share > 0.65 && share < 0.95;
    }
    cr_assert_geq(between, 2);
}
