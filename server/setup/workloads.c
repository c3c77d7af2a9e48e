#include "server/setup/builtin.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/setup/seats.h"
#include "server/setup/start_points.h"
#include "shared/base/memory.h"

enum {
    DEFAULT_UNITS = 1000,
    BAND_PX = 13000,
    CHARGE_PX = 7600,
    WAR_SQUARES = 4, // a side
    TRIES_IN_SQUARE = 64,
    MOST_ON_TILE = 4, // on average: twice as many as fit side by side
    MARCH_GROUPS = 200,
    MARCH_ROOM_TILES = 8,
};

static uint32_t unit_count(const myr_draft *draft) {
    return draft->options->units ? draft->options->units : DEFAULT_UNITS;
}

static myr_fixed jittered(myr_draft *draft, uint32_t px) {
    return ((myr_fixed)px - 25) * MYR_PX + (myr_fixed)myr_rng_below(&draft->rng, 50 * MYR_PX + 1);
}

static bool place_bands(myr_draft *draft, bool charging, myr_error *error) {
    uint32_t units = unit_count(draft), bands = (uint32_t)fmax(1, round(sqrt(units / 520.0)));
    uint32_t per_side = (units + 2 * bands - 1) / (2 * bands);
    myr_draft_use_map(draft, myr_map_open_ground(10000 + 50 * per_side, BAND_PX * bands));
    myr_placement tank = {.kind = myr_draft_kind(draft, "tank"), .has_goal = charging};
    for (uint32_t unit = 0; unit < units; unit++) {
        uint32_t band = unit / 2 / per_side, i = unit / 2 % per_side, inset = 2000 + 350 * (i % 5);
        tank.player = unit % 2;
        tank.angle = tank.player ? MYR_FULL_TURN * 3 / 4 : MYR_FULL_TURN / 4;
        tank.at.x = jittered(draft, 5000 + 50 * i);
        tank.at.y = jittered(draft, BAND_PX * band + (tank.player ? BAND_PX - inset : inset));
        tank.goal = (myr_point){tank.at.x, tank.at.y + (tank.player ? -CHARGE_PX : CHARGE_PX) * MYR_PX};
        if (!myr_draft_place(draft, tank, error)) return false;
    }
    return true;
}

// One tank to a tile round `tank.at`, facing `toward`.
static bool place_army(myr_draft *draft, myr_main_region *region, myr_placement tank, uint32_t count,
                       myr_point toward, myr_error *error) {
    myr_point *places = MYR_NEW_ARRAY(myr_point, count + 1);
    bool is_good = myr_main_region_claim(region, tank.at, count, places) == count ||
                   MYR_FAIL(error, "--units %u: the map %s has no room for so many", unit_count(draft),
                            draft->map->name);
    tank.kind = myr_draft_kind(draft, "tank");
    tank.angle = myr_angle_of((float)(toward.x - tank.at.x), (float)(toward.y - tank.at.y));
    for (uint32_t i = 0; is_good && i < count; i++) {
        tank.at = places[i];
        is_good = myr_draft_place(draft, tank, error);
    }
    free(places);
    return is_good;
}

static void order_group(myr_draft *draft, uint32_t tag, myr_verb verb, myr_point point) {
    myr_draft_add_order(draft,
                        (myr_scenario_order){
                            .order = {.verb = verb, .selector = MYR_BY_TAG, .subject = tag, .point = point}});
}

// Bands need open ground, so on a real map the armies gather at the first two starts.
static bool place_rivals(myr_draft *draft, bool charging, myr_error *error) {
    myr_main_region region;
    bool is_good = myr_main_region_find(&region, draft->map, error) &&
                   myr_start_points_add(draft->map, &region, 2, error);
    for (uint8_t player = 0; is_good && player < 2; player++) {
        myr_point enemy = draft->map->starts[!player];
        myr_placement tank = {.at = draft->map->starts[player],
                              .player = player,
                              .tag = myr_draft_tag(draft, player ? "b" : "a")};
        is_good = place_army(draft, &region, tank, (unit_count(draft) + !player) / 2, enemy, error);
        if (charging) order_group(draft, tank.tag, MYR_ATTACK_MOVE, enemy);
    }
    myr_main_region_free(&region);
    return is_good;
}

static bool place_two_armies(myr_draft *draft, bool charging, myr_error *error) {
    return draft->map ? place_rivals(draft, charging, error) : place_bands(draft, charging, error);
}

bool myr_populate_charge(myr_draft *draft, myr_error *error) {
    return place_two_armies(draft, true, error);
}

bool myr_populate_idle(myr_draft *draft, myr_error *error) {
    return place_two_armies(draft, false, error);
}

static myr_point random_point(myr_rng *rng, myr_point corner, myr_point size) {
    myr_fixed x = corner.x + (myr_fixed)myr_rng_below(rng, (uint32_t)size.x);
    return (myr_point){x, corner.y + (myr_fixed)myr_rng_below(rng, (uint32_t)size.y)};
}

// In the player's square of a map cut into `squares` a side; anywhere if that square seems to have no land.
static myr_point random_place(myr_draft *draft, const myr_main_region *region, int32_t squares,
                              int32_t player) {
    myr_point size = {draft->map->size.x / squares, draft->map->size.y / squares};
    myr_point corner = {player % squares * size.x, player / squares % squares * size.y};
    for (int attempt = 0; attempt < TRIES_IN_SQUARE; attempt++) {
        myr_point point = random_point(&draft->rng, corner, size);
        if (!region->count || myr_main_region_holds(region, point)) return point;
    }
    return myr_main_region_pick(region, &draft->rng, 0);
}

static bool scatter(myr_draft *draft, uint32_t players, int32_t squares, bool to_centre, myr_error *error) {
    uint32_t units = unit_count(draft), side_px = (uint32_t)round(400 * sqrt(units));
    myr_main_region region = {0};
    bool is_good = draft->map ? myr_main_region_find(&region, draft->map, error)
                              : myr_draft_use_map(draft, myr_map_open_ground(side_px, side_px));
    if (is_good && region.count && units > MOST_ON_TILE * region.count)
        is_good = MYR_FAIL(error, "--units %u: the map %s has room for %u", units, draft->map->name,
                           MOST_ON_TILE * region.count);
    myr_placement tank = {.kind = myr_draft_kind(draft, "tank"),
                          .has_goal = to_centre,
                          .goal = {draft->map->size.x / 2, draft->map->size.y / 2}};
    for (uint32_t unit = 0; is_good && unit < units; unit++) {
        tank.player = (uint8_t)(unit % players);
        tank.at = random_place(draft, &region, squares, tank.player);
        tank.angle = (myr_angle)myr_rng_below(&draft->rng, MYR_FULL_TURN);
        is_good = myr_draft_place(draft, tank, error);
    }
    myr_main_region_free(&region);
    return is_good;
}

bool myr_populate_brawl(myr_draft *draft, myr_error *error) {
    draft->scenario->mode = MYR_BRAWL;
    return scatter(draft, 2, 1, false, error);
}

bool myr_populate_war(myr_draft *draft, myr_error *error) {
    draft->scenario->mode = MYR_WAR;
    draft->scenario->fog = true;
    for (uint32_t player = 0; player < WAR_SQUARES * WAR_SQUARES; player++)
        myr_seats_take(draft->scenario, player);
    return scatter(draft, WAR_SQUARES * WAR_SQUARES, WAR_SQUARES, false, error);
}

// The players' units alternate, so of every ten that each has, one is a gunship and one a fighter.
bool myr_populate_dogfight(myr_draft *draft, myr_error *error) {
    if (!myr_populate_brawl(draft, error)) return false;
    const uint8_t aircraft[] = {myr_draft_kind(draft, "gunship"), myr_draft_kind(draft, "fighter")};
    for (uint32_t i = 0; i < draft->scenario->placement_count; i++)
        if (i / 2 % 10 < MYR_COUNT_OF(aircraft)) draft->scenario->placements[i].kind = aircraft[i / 2 % 10];
    return true;
}

bool myr_populate_crush(myr_draft *draft, myr_error *error) {
    return scatter(draft, 1, 1, true, error);
}

bool myr_populate_march(myr_draft *draft, myr_error *error) {
    if (!draft->map && !myr_draft_use_map(draft, myr_map_load("continent", error))) return false;
    uint32_t units = unit_count(draft), groups = MYR_MIN(units, MARCH_GROUPS);
    myr_main_region region;
    bool is_good = myr_main_region_find(&region, draft->map, error);
    for (uint32_t group = 0; is_good && group < groups; group++) {
        char tag[16];
        snprintf(tag, sizeof tag, "group%u", group);
        myr_placement tank = {.at = myr_main_region_pick(&region, &draft->rng, MARCH_ROOM_TILES),
                              .tag = myr_draft_tag(draft, tag)};
        myr_point goal = myr_main_region_pick(&region, &draft->rng, MARCH_ROOM_TILES);
        is_good = place_army(draft, &region, tank, units / groups + (group < units % groups), goal, error);
        order_group(draft, tank.tag, MYR_MOVE, goal);
    }
    myr_main_region_free(&region);
    return is_good;
}
