// What a battle puts into a frame's layers. No GL is needed for that.
#include <criterion/criterion.h>

#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "tests/client/battle/field.h"

static myr_atlas atlas;
static myr_canvas *canvas;

static void set_up(void) {
    myr_error error;
    cr_assert(myr_atlas_load(&atlas, &error), "%s", error.text);
    canvas = myr_canvas_create(&atlas);
    open_field();
    field.view.camera = (myr_camera){.x = 5000, .y = 5000, .zoom = 0.25};
}

static void tear_down(void) {
    close_field();
    myr_canvas_destroy(canvas);
    myr_atlas_free(&atlas);
}

TestSuite(battle, .init = set_up, .fini = tear_down);

static void draw(double ticks) {
    myr_canvas_reset(canvas, (myr_vec){1280, 720});
    draw_field(canvas, ticks);
    myr_batch_sort(&myr_canvas_draw_list(canvas)->batch);
}

static const myr_sprites *layer(myr_layer which) {
    return myr_batch_layer(&myr_canvas_draw_list(canvas)->batch, which);
}

static void happen(myr_effect_type type, myr_id unit, myr_point at) {
    myr_picture_add_effect(&field.picture,
                           (myr_effect){.type = type, .kind = kind_named("tank"), .unit = unit, .at = at});
}

static void scatter_tanks(uint32_t count, uint32_t side) {
    myr_rng rng = {5};
    for (uint32_t i = 0; i < count; i++) {
        double x = myr_rng_below(&rng, side), y = myr_rng_below(&rng, side);
        add_unit("tank", i % 2, point_at(x, y), i);
    }
}

static uint32_t count_tanks_in(myr_rect rect) {
    const myr_units *units = &field.picture.units;
    uint32_t count = 0;
    for (uint32_t row = 0; row < units->count; row++)
        count +=
            myr_rect_holds(rect, (myr_vec){(float)myr_to_px(units->x[row]), (float)myr_to_px(units->y[row])});
    return count;
}

Test(battle, culling_keeps_what_brute_force_finds_in_view_and_little_else) {
    scatter_tanks(4000, FIELD_PX);
    myr_rng rng = {9};
    for (int round = 0; round < 50; round++) {
        field.view.camera.x = myr_rng_below(&rng, FIELD_PX);
        field.view.camera.y = myr_rng_below(&rng, FIELD_PX);
        field.view.camera.zoom = 0.06 + myr_rng_below(&rng, 100) / 300.0;
        draw(1);
        myr_rect view = myr_canvas_draw_list(canvas)->view, touching = myr_rect_grow(view, 200);
        const myr_sprites *hulls = layer(MYR_LAYER_HULLS);
        uint32_t drawn = 0;
        for (uint32_t i = 0; i < hulls->count; i++)
            drawn += myr_rect_holds(touching, (myr_vec){hulls->items[i].x, hulls->items[i].y});
        cr_assert_eq(drawn, count_tanks_in(touching));
        cr_assert_leq(hulls->count, count_tanks_in(myr_rect_grow(view, 1000)));
    }
}

Test(battle, a_hit_flashes_a_unit_with_its_turrets_and_a_shot_recoils) {
    myr_id heavy = add_unit("heavy", 3, point_at(5000, 5000), 0),
           tank = add_unit("tank", 0, point_at(5000, 5500), 0);
    draw(1);
    const myr_sprites *turrets = layer(MYR_LAYER_TURRETS);
    cr_assert(turrets->count == 3 && turrets->items[1].matrix == MYR_MATRIX_TEAM + 3);
    float at_rest = turrets->items[2].x;
    happen(MYR_EFFECT_IMPACT, heavy, point_at(5000, 5000));
    happen(MYR_EFFECT_SHOT, tank, point_at(5000, 5500));
    draw(1);
    draw(1);
    cr_assert(layer(MYR_LAYER_HULLS)->items[0].matrix == MYR_MATRIX_FLASH + 3 &&
              turrets->items[1].matrix == MYR_MATRIX_FLASH + 3);
    cr_assert_lt(turrets->items[2].x, at_rest - 5);
    draw(30);
    cr_assert(turrets->items[1].matrix == MYR_MATRIX_TEAM + 3 && turrets->items[2].x == at_rest);
}

Test(battle, effects_freeze_with_the_clock_and_a_jump_in_it_clears_the_wrecks) {
    draw(1);
    happen(MYR_EFFECT_DEATH, 0, point_at(5000, 5000));
    draw(1);
    draw(3);
    myr_sprite smoke = layer(MYR_LAYER_EFFECTS)->items[0];
    draw(0);
    cr_assert_eq(layer(MYR_LAYER_EFFECTS)->items[0].width, smoke.width);
    draw(3);
    cr_assert_gt(layer(MYR_LAYER_EFFECTS)->items[0].width, smoke.width);

    const myr_sprites *wrecks = &myr_canvas_draw_list(canvas)->batch.lists[MYR_LAYER_MARKS][MYR_AFTER_LAYER];
    for (int second = 0; second < 7; second++) draw(MYR_TICK_HZ);
    cr_assert(!layer(MYR_LAYER_EFFECTS)->count && layer(MYR_LAYER_MARKS)->count == 1 && wrecks->count == 2);
    draw(-100);
    cr_assert(!layer(MYR_LAYER_MARKS)->count && !wrecks->count);
}

Test(battle, only_the_damaged_and_the_hovered_have_health_bars) {
    myr_id tank = add_unit("tank", 0, point_at(5000, 5000), 0);
    field.picture.units.health[0]--; // as rounding may leave it
    draw(1);
    cr_assert_eq(layer(MYR_LAYER_OVERLAYS)->count, 0);
    field.view.hovered = tank;
    draw(1);
    float full = layer(MYR_LAYER_OVERLAYS)->items[1].width;
    field.view.hovered = 0;
    field.picture.units.health[0] = 25 * MYR_HEALTH_POINT;
    draw(1);
    cr_assert_eq(layer(MYR_LAYER_OVERLAYS)->count, 2);
    cr_assert_float_eq(layer(MYR_LAYER_OVERLAYS)->items[1].width, full / 4, 0.1);
}

static uint32_t count_dots_of(myr_colour colour) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer(MYR_LAYER_DOTS)->count; i++)
        count += layer(MYR_LAYER_DOTS)->items[i].tint == colour;
    return count;
}

Test(battle, a_crowd_is_its_count_of_dots_in_its_cell_and_shows_who_is_selected_and_firing) {
    myr_crowd *crowd = &field.picture.crowds[field.picture.crowd_count++];
    *crowd = (myr_crowd){.corner = point_at(0, 16384),
                         .side = 16384 * MYR_PX,
                         .count = 4000,
                         .player = 2,
                         .drift_x = 250,
                         .opacity = 1};
    field.view.camera.zoom = 0.01;
    for (int frame = 0; frame < 3; frame++) draw(40);
    const myr_sprites *dots = layer(MYR_LAYER_DOTS);
    cr_assert_eq(count_dots_of(myr_player_colour(2)), 4000);
    for (uint32_t i = 0; i < dots->count; i++)
        cr_assert(myr_rect_holds((myr_rect){0, 16384, 16384, 16384},
                                 (myr_vec){dots->items[i].x, dots->items[i].y}));
    crowd->selected = 0.25F;
    draw(1);
    cr_assert_float_eq((double)count_dots_of(myr_player_colour(2)), 3000, 100);
    crowd->selected = 0;
    crowd->firing = true;
    draw(1);
    cr_assert_float_eq((double)count_dots_of(myr_player_colour(2)), 3800, 100);

    crowd->count = 0;
    crowd->easing = 0.5F;
    draw(1);
    cr_assert(dots->count == 1 && abs((int)(dots->items[0].tint & 0xff) - 128) <= 1, "the last one fades");
}

Test(battle, a_dense_army_and_a_loose_one_have_dots_in_proportion_to_their_numbers) {
    field.picture.crowds[field.picture.crowd_count++] = (myr_crowd){
        .corner = point_at(0, 0), .side = 4096 * MYR_PX, .count = 3000, .player = 2, .opacity = 1};
    for (int cell = 1; cell <= 4; cell++)
        field.picture.crowds[field.picture.crowd_count++] = (myr_crowd){.corner = point_at(4096 * cell, 0),
                                                                        .side = 4096 * MYR_PX,
                                                                        .count = 900,
                                                                        .player = 3,
                                                                        .opacity = 1};
    field.view.camera.zoom = 0.01;
    for (int frame = 0; frame < 3; frame++) draw(40);
    double dense = count_dots_of(myr_player_colour(2)), dot = layer(MYR_LAYER_DOTS)->items[0].width;
    cr_assert_float_eq(count_dots_of(myr_player_colour(3)) / dense, 1.2, 0.03);
    cr_assert_leq(dense * dot * dot, 4096.0 * 4096, "they would hide each other");
}

Test(battle, losses_burn_from_afar_and_leave_scars) {
    field.view.camera.zoom = 0.01;
    draw(1);
    field.picture.player_state.losses =
        (myr_losses){(uint32_t)field.picture.tick + 1, 2, {point_at(3000, 3000), point_at(5000, 3000)}};
    draw(1);
    draw(30);
    cr_assert(layer(MYR_LAYER_EFFECTS)->count == 4 && layer(MYR_LAYER_MARKS)->count == 2);
    for (int frame = 0; frame < 20; frame++) draw(60);
    cr_assert(layer(MYR_LAYER_EFFECTS)->count == 0 && layer(MYR_LAYER_MARKS)->count == 2);
}

Test(battle, a_steady_frame_allocates_nothing) {
    enum { TANKS = 1000 };
    scatter_tanks(TANKS, 10000);
    myr_units *units = &field.picture.units;
    uint64_t allocations = 0;
    for (uint32_t frame = 0; frame < 600; frame++) {
        if (frame == 450) allocations = myr_thread_allocations();
        for (uint32_t row = 0; row < units->count; row++)
            units->x[row] += (frame / 40 % 2 ? -16 : 16) * MYR_PX;
        uint32_t row = frame * 37 % TANKS;
        for (myr_effect_type type = MYR_EFFECT_SHOT; type <= MYR_EFFECT_DEATH; type++)
            happen(type, units->id[row], myr_unit_at(units, row));
        field.view.camera.zoom = frame / 20 % 2 ? 0.2 : 0.04;
        draw(4);
    }
    cr_assert_eq(myr_thread_allocations(), allocations);
}

Test(battle, a_click_picks_the_hull_as_it_is_turned_or_its_icon_from_afar) {
    myr_id upright = add_unit("tank", 0, point_at(5000, 5000), 90);
    draw(1);
    myr_camera *camera = &field.view.camera;
    cr_assert_eq(myr_battle_pick(&field.picture, camera, (myr_vec){640, 385}),
                 myr_units_row(&field.picture.units, upright));
    cr_assert_eq(myr_battle_pick(&field.picture, camera, (myr_vec){665, 360}), MYR_NO_ROW);
    camera->zoom = 0.005;
    cr_assert_eq(myr_battle_pick(&field.picture, camera, (myr_vec){643, 360}), 0);
    cr_assert_eq(myr_battle_pick(&field.picture, camera, (myr_vec){650, 360}), MYR_NO_ROW);
}
