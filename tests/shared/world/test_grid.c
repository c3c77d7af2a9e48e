// The grid, the index and sight, each against brute force on random worlds that keep changing.
#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "shared/world/sight.h"

#include <criterion/criterion.h>

enum { SLOTS = 3000, KINDS = 3 };

typedef struct {
    bool alive;
    myr_id id, target;
    myr_point at;
    uint32_t flags;
} twin;

typedef struct {
    myr_rng rng;
    myr_map *map;
    myr_defs *defs;
    myr_frame frame;
    myr_point clusters[3];
    myr_fixed cluster_radius;
    twin twins[SLOTS];
} world;

static myr_point near(world *w, myr_point centre, myr_fixed radius) {
    centre.x += (myr_fixed)myr_rng_below(&w->rng, 2 * (uint32_t)radius + 1) - radius;
    centre.y += (myr_fixed)myr_rng_below(&w->rng, 2 * (uint32_t)radius + 1) - radius;
    return myr_point_within(centre, w->map->size);
}

static myr_point random_place(world *w) {
    return near(w, w->clusters[myr_rng_below(&w->rng, 3)], w->cluster_radius);
}

static world *make_world(uint64_t seed) {
    static const uint32_t sides[] = {300, 5000, 40000, 1048576};
    static const float sights[KINDS] = {0, 2100, 9000};
    world *w = MYR_NEW(world);
    w->rng.state = seed;
    w->map = myr_map_open_ground(sides[seed % 4], sides[seed / 4 % 4]);
    w->defs = MYR_NEW(myr_defs);
    w->defs->count = KINDS;
    for (int kind = 0; kind < KINDS; kind++) w->defs->kinds[kind].sight = sights[kind];
    myr_frame_init(
        &w->frame, w->map, w->defs,
        (myr_units_config){.capacity = 2 * SLOTS, .slot_count = SLOTS, .disable_simd = seed % 3 == 0});
    w->cluster_radius = MYR_PX << myr_rng_below(&w->rng, 17);
    for (int i = 0; i < 3; i++)
        w->clusters[i] = near(w, (myr_point){w->map->size.x / 2, w->map->size.y / 2}, 1 << 29);
    return w;
}

static void free_world(world *w) {
    myr_frame_free(&w->frame);
    myr_map_destroy(w->map);
    free(w->defs);
    free(w);
}

static void churn(world *w) {
    myr_units *units = &w->frame.units;
    uint32_t death_odds = 2 + myr_rng_below(&w->rng, 40), births = SLOTS >> myr_rng_below(&w->rng, 9);
    for (uint32_t row = 0; row < units->count; row++) {
        twin *unit = &w->twins[myr_id_slot(units->id[row])];
        unit->at = myr_rng_below(&w->rng, 50) ? near(w, unit->at, 60 * MYR_PX) : random_place(w);
        units->x[row] = unit->at.x;
        units->y[row] = unit->at.y;
        units->target_row[row] = myr_rng_below(&w->rng, units->count);
        unit->target = units->id[units->target_row[row]];
    }
    for (uint32_t row = 0; row < units->count; row++) {
        if (myr_rng_below(&w->rng, death_odds)) continue;
        w->twins[myr_id_slot(units->id[row])].alive = false;
        myr_units_remove(units, row);
    }
    while (births--) {
        uint32_t slot = myr_rng_below(&w->rng, SLOTS), team = myr_rng_below(&w->rng, 16);
        twin *unit = &w->twins[slot];
        if (unit->alive) continue;
        myr_id id = (unit->id | slot) + (1U << MYR_SLOT_BITS);
        *unit = (twin){true, id, 0, random_place(w), myr_unit_flags(slot % 97 ? slot % 2 : 2, team, team)};
        uint32_t row = myr_units_add(units, id, unit->at);
        units->flags[row] = unit->flags;
    }
}

static bool is_alive(const world *w, myr_id id) {
    return id && w->twins[myr_id_slot(id)].alive && w->twins[myr_id_slot(id)].id == id;
}

static void check_rows(const world *w, const myr_units *units) {
    uint32_t alive = 0, wrong = 0;
    for (const twin *unit = w->twins; unit < w->twins + SLOTS; unit++) {
        uint32_t row = myr_units_row(units, unit->id);
        wrong += (row != MYR_NO_ROW) != unit->alive;
        if (row == MYR_NO_ROW) continue;
        alive++;
        wrong += units->flags[row] != unit->flags || myr_distance_squared(myr_unit_at(units, row), unit->at);
        wrong += myr_unit_turret(units, row, 0).target != (is_alive(w, unit->target) ? unit->target : 0);
    }
    cr_assert_eq(wrong, 0);
    cr_assert_eq(units->count, alive);
}

static void check_box(world *w, const myr_units *units) {
    myr_box box = myr_box_around(random_place(w), MYR_PX << myr_rng_below(&w->rng, 15));
    uint32_t expected = 0, found = 0;
    bool filters_pass = true;
    for (const twin *unit = w->twins; unit < w->twins + SLOTS; unit++) {
        if (!unit->alive || !myr_box_holds(box, unit->at)) continue;
        myr_team_mask team = (myr_team_mask)(1U << myr_flags_team(unit->flags));
        myr_team_filter filter = myr_grid_filter(&units->grid, box, team);
        filters_pass &= myr_filter_passes(&filter, myr_grid_strip_at(&units->grid, unit->at.y));
        expected++;
    }
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            found += myr_box_holds(box, myr_unit_at(units, row));
    cr_assert(found == expected && filters_pass);
}

static void check_sight(world *w, const myr_sight *sight) {
    myr_point at = near(w, random_place(w), 9000 * MYR_PX);
    myr_team_mask asking = (myr_team_mask)myr_rng_below(&w->rng, 1 << 16), expected = 0;
    for (const twin *unit = w->twins; unit < w->twins + SLOTS; unit++) {
        int64_t reach = myr_from_px(w->defs->kinds[myr_flags_kind(unit->flags)].sight);
        if (unit->alive && myr_distance_squared(unit->at, at) <= reach * reach)
            expected |= (myr_team_mask)(1U << myr_flags_team(unit->flags));
    }
    cr_assert_eq(myr_sight_teams_at(sight, at, asking), expected & asking);
}

Test(grid, queries_equal_brute_force) {
    myr_workers *workers = myr_workers_create(3);
    for (uint64_t seed = 0; seed < 32; seed++) {
        world *w = make_world(seed);
        myr_sight *sight = myr_sight_create(w->map->size);
        myr_frame copy;
        myr_frame_init_like(&copy, &w->frame);
        for (int tick = 0; tick < 12; tick++) {
            churn(w);
            myr_units_sort(&w->frame.units, seed & 16 ? workers : NULL);
            myr_frame_copy(&copy, &w->frame, NULL);
            myr_units_index(&copy.units, NULL);
            const myr_frame *frame = tick % 2 ? &copy : &w->frame;
            check_rows(w, &frame->units);
            myr_sight_update(sight, frame, NULL);
            for (int query = 0; query < 8; query++) {
                check_box(w, &frame->units);
                check_sight(w, sight);
            }
        }
        myr_frame_free(&copy);
        myr_sight_destroy(sight);
        free_world(w);
    }
    myr_workers_destroy(workers);
}

static myr_team_mask marked_teams(const myr_grid *grid) {
    myr_team_mask teams = 0;
    for (size_t block = 0; block < (size_t)grid->strip_count * grid->blocks_per_strip; block++)
        teams |= grid->block_teams[block];
    return teams;
}

Test(grid, forgets_the_teams_of_units_that_have_gone) {
    world *w = make_world(10);
    myr_units *units = &w->frame.units;
    for (int tick = 0; tick < 20; tick++) {
        churn(w);
        myr_units_sort(units, NULL);
    }
    cr_assert_neq(marked_teams(&units->grid), 0);
    for (uint32_t row = 0; row < units->count; row++) myr_units_remove(units, row);
    myr_units_sort(units, NULL);
    cr_assert_eq(marked_teams(&units->grid), 0);
    free_world(w);
}

Test(grid, cells_follow_the_units_and_not_the_map) {
    world *w = make_world(15);
    churn(w);
    myr_units_sort(&w->frame.units, NULL);
    cr_assert_leq(w->frame.units.grid.cell_count, 5 * w->frame.units.count + MYR_EMPTY_STRIP_CELLS);
    free_world(w);
}
