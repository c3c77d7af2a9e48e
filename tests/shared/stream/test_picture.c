#include "shared/base/random.h"
#include "shared/stream/picture.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum { SIDE = 30000 * MYR_PX, UNITS = 60 };

static myr_defs *defs;
static myr_picture picture;

static void set_up(void) {
    myr_error error;
    myr_rng rng = {1};
    defs = myr_defs_load(NULL, &error);
    cr_assert(defs, "%s", error.text);
    myr_picture_init(&picture, defs,
                     (myr_units_config){.map_size = {SIDE, SIDE}, .capacity = UNITS, .slot_count = UNITS});
    for (uint32_t slot = 0; slot < UNITS; slot++) {
        myr_fixed x = (myr_fixed)myr_rng_below(&rng, SIDE), y = (myr_fixed)myr_rng_below(&rng, SIDE);
        uint32_t row = myr_units_add(&picture.units, 1 << MYR_SLOT_BITS | slot, (myr_point){x, y});
        picture.units.flags[row] = myr_unit_flags(myr_rng_below(&rng, defs->count), slot % 2, slot % 2);
    }
    myr_units_sort(&picture.units, NULL);
    picture.player_state.player = 0;
    picture.player_state.players[1].team = 1;
}

static void tear_down(void) {
    myr_picture_free(&picture);
    free(defs);
}

TestSuite(picture, .init = set_up, .fini = tear_down);

// How far inside the sight of player 0 a point is; negative in the fog.
static double depth_px(myr_point at) {
    double depth = -INFINITY;
    for (uint32_t row = 0; row < UNITS; row++) {
        uint32_t flags = picture.units.flags[row];
        double px = myr_to_px(myr_distance(at, myr_unit_at(&picture.units, row)));
        if (myr_flags_player(flags) == 0) depth = fmax(depth, defs->kinds[myr_flags_kind(flags)].sight - px);
    }
    return depth;
}

static void expect_true_shade(const myr_fog_mask *shade) {
    uint32_t lit = 0, wrong = 0;
    for (uint32_t row = 0; row < shade->rows; row++) {
        for (uint32_t column = 0; column < shade->columns; column++) {
            myr_point at = {shade->corner.x + (myr_fixed)column * shade->cell + shade->cell / 2,
                            shade->corner.y + (myr_fixed)row * shade->cell + shade->cell / 2};
            double depth = depth_px(at) / myr_to_px(shade->cell);
            uint8_t seen = shade->seen[row * MYR_FOG_MASK_SIDE + column];
            lit += seen > 0;
            wrong += (depth > 1.1 && seen < 250) || (depth < -1.1 && seen > 0);
        }
    }
    cr_expect(lit > 0 && lit < shade->rows * shade->columns);
    cr_expect_eq(wrong, 0);
}

Test(picture, the_shade_equals_brute_force_away_from_its_soft_edge) {
    picture.player_state.fog = true;
    myr_picture_fill_fog(&picture, (myr_box){{SIDE / 5, SIDE / 5}, {SIDE / 5 * 4, SIDE / 3 * 2}});
    expect_true_shade(&picture.view_fog);
    expect_true_shade(&picture.map_fog);
    picture.player_state.fog = false;
    myr_picture_fill_fog(&picture, (myr_box){0});
    cr_expect_eq(picture.view_fog.columns, 0);
}

Test(picture, the_minimap_has_every_unit_in_its_cell) {
    myr_picture_summarize(&picture);
    uint32_t total = 0;
    for (const myr_crowd *crowd = picture.minimap; crowd < picture.minimap + picture.minimap_count; crowd++) {
        myr_box cell = {crowd->corner,
                        {crowd->corner.x + crowd->side - 1, crowd->corner.y + crowd->side - 1}};
        uint32_t inside = 0;
        for (uint32_t row = 0; row < UNITS; row++)
            inside += myr_box_holds(cell, myr_unit_at(&picture.units, row)) &&
                      myr_flags_player(picture.units.flags[row]) == crowd->player;
        cr_expect_eq(crowd->count, inside);
        total += inside;
    }
    cr_expect_eq(total, UNITS);
}
