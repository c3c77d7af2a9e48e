// Places that a bot reasons about.
#include "shared/ai/state.h"

#include <math.h>
#include <stdlib.h>

#include "shared/base/random.h"

enum {
    EXPLORE_CHOICES = 8,
    EXPLORE_TURNS = 32, // it keeps to one set of choices for this long
    LOOKOUT_PX = 3000,
    STALE_TURNS = 60, // after which it looks at the rival's base again
    RALLY_TILES = 22,
    BEARING_STEPS = 6, // to either side
    BEARING_STEP = MYR_FULL_TURN / 32,
    ROOM_STEPS = 3,
    STAGE_TILES = 32, // beyond where the rival is thought to rally
    DEAD_END_TILES = 32,
    PATIENT_DETOUR_TILES = 90,
    DETOUR_DOUBLING_TURNS = 600,
};

myr_point myr_ai_onto_map(const myr_ai *ai, myr_point point) {
    return myr_point_within(point, ai->map->size);
}

uint32_t myr_ai_sector_at(const myr_ai *ai, myr_point point) {
    point = myr_ai_onto_map(ai, point);
    return (uint32_t)(point.y >> ai->sector_shift) * ai->sector_columns +
           (uint32_t)(point.x >> ai->sector_shift);
}

myr_box myr_ai_sector_box(const myr_ai *ai, uint32_t sector) {
    myr_point low = {(myr_fixed)(sector % ai->sector_columns << ai->sector_shift),
                     (myr_fixed)(sector / ai->sector_columns << ai->sector_shift)};
    myr_fixed across = (1 << ai->sector_shift) - 1;
    return (myr_box){low, myr_ai_onto_map(ai, (myr_point){low.x + across, low.y + across})};
}

myr_point myr_force_centre(const myr_force *force) {
    return (myr_point){(myr_fixed)(force->sum_x / force->count), (myr_fixed)(force->sum_y / force->count)};
}

typedef struct {
    myr_point from, at;
    int64_t distance_squared;
} nearest;

static void consider(nearest *best, myr_point point) {
    int64_t distance_squared = myr_distance_squared(best->from, point);
    if (distance_squared < best->distance_squared) *best = (nearest){best->from, point, distance_squared};
}

void myr_ai_locate_rivals(myr_ai *ai) {
    myr_point places[MYR_MAX_PLAYERS] = {0};
    uint32_t located = 0;
    // In a skirmish, seat K begins at start K.
    for (uint32_t player = 0; player < ai->map->start_count; player++) {
        places[player] = ai->map->starts[player];
        located |= 1U << player;
    }
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (!myr_ai_kind_has(ai, it->kind, MYR_VITAL)) continue;
        places[it->player] = it->at;
        located |= 1U << it->player;
    }
    uint32_t rivals = located & ai->view.enemies, cut_off = 0;
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS && ai->to_home.source_count; player++)
        if (rivals >> player & 1 && myr_are_cut_off(ai->graph, ai->view.home, places[player]))
            cut_off |= 1U << player;
    if (rivals != cut_off) rivals &= ~cut_off;
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++)
        if (rivals >> player & 1) ai->view.rivals[ai->view.rival_count++] = places[player];
    myr_distance_field_set(&ai->to_rivals, ai->view.rivals, ai->view.rival_count);
}

myr_point myr_ai_nearest_rival(const myr_ai *ai, myr_point from) {
    nearest best = {
        myr_drive_until(&ai->to_rivals, from, 0), {ai->map->size.x / 2, ai->map->size.y / 2}, INT64_MAX};
    for (uint32_t i = 0; i < ai->view.rival_count; i++) consider(&best, ai->view.rivals[i]);
    return best.at;
}

const myr_building *myr_ai_vital_building_at(const myr_ai *ai, myr_point place) {
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (myr_ai_is_enemy(ai, it->player) && myr_ai_kind_has(ai, it->kind, MYR_VITAL) &&
            !myr_distance_squared(it->at, place))
            return it;
    return NULL;
}

static uint32_t turns_unseen_in(const myr_ai *ai, uint32_t sector) {
    uint16_t seen = ai->memory.seen_turn[sector];
    return seen ? (uint16_t)(ai->memory.turn + 1 - seen) : UINT32_MAX;
}

uint32_t myr_ai_turns_unseen(const myr_ai *ai, myr_point place) {
    uint32_t least = UINT32_MAX;
    for (int32_t down = -1; down <= 1; down++) {
        for (int32_t across = -1; across <= 1; across++) {
            myr_point beside = {place.x + across * LOOKOUT_PX * MYR_PX, place.y + down * LOOKOUT_PX * MYR_PX};
            least = MYR_MIN(least, turns_unseen_in(ai, myr_ai_sector_at(ai, beside)));
        }
    }
    return least;
}

static bool is_open(const myr_ai *ai, myr_point point) {
    return myr_terrain_is_passable(myr_map_terrain_at(ai->map, point));
}

static myr_point random_place(const myr_ai *ai, uint32_t explorer, uint32_t choice) {
    uint64_t seed = ai->seed + ai->player;
    uint32_t period = ai->memory.turn / EXPLORE_TURNS, subject = explorer * EXPLORE_CHOICES + choice;
    uint32_t across = myr_random(seed, period, subject, 0), down = myr_random(seed, period, subject, 1);
    if (ai->map->resource_count && choice % 2) return ai->map->resources[across % ai->map->resource_count];
    return (myr_point){(myr_fixed)myr_random_below(across, (uint32_t)ai->map->size.x),
                       (myr_fixed)myr_random_below(down, (uint32_t)ai->map->size.y)};
}

bool myr_ai_find_unseen_start(const myr_ai *ai, myr_point from, myr_point *start) {
    nearest best = {from, from, INT64_MAX};
    for (uint32_t i = 0; i < ai->map->start_count; i++)
        if (myr_ai_is_enemy(ai, i) && !ai->memory.seen_turn[myr_ai_sector_at(ai, ai->map->starts[i])] &&
            !myr_are_cut_off(ai->graph, from, ai->map->starts[i]))
            consider(&best, ai->map->starts[i]);
    *start = best.at;
    return best.distance_squared < INT64_MAX;
}

myr_point myr_ai_place_to_explore(const myr_ai *ai, myr_point from, uint32_t explorer) {
    myr_point best = from;
    if (explorer == 0 && myr_ai_find_unseen_start(ai, from, &best)) return best;
    if (explorer == 0 && ai->view.has_home && ai->view.rival_count) {
        myr_point rival = myr_ai_nearest_rival(ai, ai->view.home);
        if (myr_ai_turns_unseen(ai, rival) > STALE_TURNS && !myr_are_cut_off(ai->graph, from, rival))
            return rival;
    }
    int64_t most_stale = -1;
    for (uint32_t choice = 0; choice < EXPLORE_CHOICES; choice++) {
        myr_point place = random_place(ai, explorer, choice);
        int64_t stale = turns_unseen_in(ai, myr_ai_sector_at(ai, place));
        if (stale <= most_stale || !is_open(ai, place) || myr_are_cut_off(ai->graph, from, place)) continue;
        most_stale = stale;
        best = place;
    }
    return best;
}

// Of a lattice of points round the centre, how many are on open ground.
static int32_t room_at(const myr_ai *ai, myr_point centre, myr_fixed reach) {
    int32_t room = 0;
    for (int32_t down = -ROOM_STEPS; down <= ROOM_STEPS; down++)
        for (int32_t across = -ROOM_STEPS; across <= ROOM_STEPS; across++)
            room += is_open(ai, (myr_point){centre.x + across * (reach / ROOM_STEPS),
                                            centre.y + down * (reach / ROOM_STEPS)});
    return room;
}

static myr_point drive_straight(const myr_ai *ai, myr_point from, myr_angle bearing, int32_t most_tiles) {
    myr_point reached = from;
    for (int32_t tiles = 1; tiles <= most_tiles; tiles++) {
        myr_point next = myr_advance(from, bearing, tiles * MYR_TILE);
        if (!is_open(ai, next)) break;
        reached = next;
    }
    return myr_ai_onto_map(ai, reached);
}

// Open ground that many tiles from a base, on the side of `toward`, with a straight road to the base.
static myr_point find_rally_ground(const myr_ai *ai, myr_point base, myr_point toward, int32_t tiles) {
    myr_angle bearing = myr_angle_of((float)(toward.x - base.x), (float)(toward.y - base.y));
    myr_point best = base;
    int32_t best_score = INT32_MIN;
    for (int step = -BEARING_STEPS; step <= BEARING_STEPS; step++) {
        myr_point place = drive_straight(ai, base, (myr_angle)(bearing + step * BEARING_STEP), tiles);
        int32_t score = room_at(ai, place, RALLY_TILES * (MYR_TILE / 2)) - 2 * abs(step);
        score -= 2 * (tiles - myr_distance(base, place) / MYR_TILE);
        if (score <= best_score) continue;
        best_score = score;
        best = place;
    }
    return best;
}

// Richer players have larger bases and armies. Coarse steps keep the rally point from creeping.
static int32_t base_tiles(const myr_ai *ai) {
    float per_second = (float)ai->view.self.income_per_second / MYR_RESOURCE;
    return RALLY_TILES + (int32_t)sqrtf(MYR_CLAMP(per_second, 0, 10000)) / 16 * 16;
}

// Open ground about that many tiles from the field's nearest source, on the way to it from `from`.
static myr_point find_approach(const myr_ai *ai, const myr_distance_field *field, myr_point base,
                               myr_point from, int32_t tiles) {
    myr_point on_way = myr_drive_until(field, from, (int64_t)tiles * MYR_TILE);
    myr_point roomy = find_rally_ground(
        ai, base, myr_distance(base, on_way) > tiles * (MYR_TILE / 2) ? on_way : from, tiles);
    // Where the way bends, no straight road leads far enough from the base, or only one into another pass.
    bool serves = myr_distance(base, roomy) > tiles * (MYR_TILE / 4 * 3) &&
                  myr_distance(roomy, on_way) < RALLY_TILES * (MYR_TILE / 4 * 3);
    return serves || myr_driving_distance(field, on_way) == MYR_OUT_OF_REACH ? roomy : on_way;
}

static int32_t tiles_to_rival(const myr_ai *ai, myr_point from) {
    int64_t way = myr_driving_distance(&ai->to_rivals, from);
    return (int32_t)((way < MYR_OUT_OF_REACH ? way : myr_distance(from, myr_ai_nearest_rival(ai, from))) /
                     MYR_TILE);
}

myr_point myr_ai_choose_rally(const myr_ai *ai) {
    myr_point home = ai->view.home;
    return find_approach(ai, &ai->to_home, home, myr_ai_nearest_rival(ai, home),
                         MYR_MIN(base_tiles(ai), tiles_to_rival(ai, home) / 4));
}

myr_point myr_ai_choose_staging_point(const myr_ai *ai, myr_point from) {
    int32_t tiles = MYR_MIN(base_tiles(ai) + STAGE_TILES, tiles_to_rival(ai, from) * 2 / 3);
    return find_approach(ai, &ai->to_rivals, myr_ai_nearest_rival(ai, from), from, tiles);
}

// How far a place lies to the bot's favoured side of its way. Two with one seed favour the same hand, and so
// pass each other as drivers do.
static int64_t to_favoured_side(const myr_ai *ai, myr_point from, myr_point to, myr_point place) {
    int64_t right =
        (int64_t)(to.x - from.x) * (place.y - from.y) - (int64_t)(to.y - from.y) * (place.x - from.x);
    return myr_mix(ai->seed) & 1 ? right : -right;
}

// The longer that an impatient bot has been kept from the enemy's base, the further round it will go.
static int64_t longest_road(const myr_ai *ai, int64_t direct) {
    int64_t detour = direct * 3 / 4;
    if (!myr_ai_is_impatient(ai)) return direct + MYR_MIN(detour, (int64_t)PATIENT_DETOUR_TILES * MYR_TILE);
    uint32_t turns = MYR_MIN(ai->memory.turn - ai->difficulty->patient_turns, 2 * DETOUR_DOUBLING_TURNS);
    return direct + detour + detour * turns / DETOUR_DOUBLING_TURNS;
}

// Whether an army would leave that place by the way that it came.
static bool is_dead_end(const myr_ai *ai, myr_point place) {
    int64_t length = (int64_t)DEAD_END_TILES * MYR_TILE;
    return myr_distance(myr_drive_for(&ai->to_home, place, length),
                        myr_drive_for(&ai->to_rivals, place, length)) < length;
}

myr_point myr_ai_choose_road(myr_ai *ai) {
    myr_point home = ai->view.home, rival = myr_ai_nearest_rival(ai, home), road = ai->view.rally;
    int64_t longest = longest_road(ai, (int64_t)tiles_to_rival(ai, home) * MYR_TILE);
    for (uint32_t i = 0, found = 0; i < ai->map->resource_count; i++) {
        myr_point place = ai->map->resources[i];
        int64_t first = myr_driving_distance(&ai->to_home, place),
                second = myr_driving_distance(&ai->to_rivals, place);
        if (first * 2 < second || second * 3 < first * 2 || first + second > longest ||
            is_dead_end(ai, place))
            continue;
        bool is_better = myr_ai_is_impatient(ai) ? to_favoured_side(ai, home, rival, place) >
                                                       to_favoured_side(ai, home, rival, road)
                                                 : myr_ai_random_below(ai, ++found) == 0;
        if (is_better) road = place;
    }
    return road;
}
