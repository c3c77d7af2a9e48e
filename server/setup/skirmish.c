#include "server/setup/builtin.h"

#include "server/setup/seats.h"
#include "server/setup/start_points.h"
#include "shared/world/site.h"

enum { STARTING_BUILDERS = 3, BUILDER_FAN_DEGREES = 30 };

uint32_t myr_skirmish_count_seats(const myr_setup_options *options) {
    uint32_t count = MYR_MIN(options->seat_count, MYR_MAX_PLAYERS);
    if (!count)
        return options->players ? options->players : MYR_MAX(MYR_MAX(options->bots, options->teams), 2);
    while (count && !options->seats[count - 1].taken) count--;
    return count;
}

static uint32_t take_seats(myr_scenario *scenario, const myr_setup_options *options) {
    uint32_t count = myr_skirmish_count_seats(options);
    uint32_t taken = 0;
    for (uint32_t player = 0; player < MYR_MIN(count, MYR_MAX_PLAYERS); player++) {
        if (options->seat_count && !options->seats[player].taken) continue;
        myr_seats_take(scenario, player);
        taken |= 1U << player;
    }
    return taken;
}

// The shipped map with the fewest starts that seats everyone.
static bool choose_map(myr_draft *draft, myr_error *error) {
    static const char *const by_size[] = {"duel", "crossroads", "continent", "empires"};
    for (size_t i = 0; i < MYR_COUNT_OF(by_size); i++) {
        myr_map_destroy(draft->map);
        if (!myr_draft_use_map(draft, myr_map_load(by_size[i], error))) return false;
        if (draft->map->start_count >= draft->scenario->seat_count) break;
    }
    return true;
}

static bool complete_map(myr_map *map, uint32_t players, myr_error *error) {
    if (map->start_count >= players && map->resource_count) return true;
    myr_main_region region;
    bool is_good =
        myr_main_region_find(&region, map, error) && myr_start_points_add(map, &region, players, error);
    myr_main_region_free(&region);
    return is_good;
}

static bool has_vital_unit(const myr_scenario *scenario, uint32_t player) {
    for (uint32_t i = 0; i < scenario->placement_count; i++) {
        const myr_placement *unit = &scenario->placements[i];
        if (unit->player == player && scenario->defs->kinds[unit->kind].components & MYR_VITAL) return true;
    }
    return false;
}

// The builders wait on the side that faces the middle of the map.
static bool place_base(myr_draft *draft, uint8_t player, myr_error *error) {
    const myr_map *map = draft->map;
    myr_point start = map->starts[player];
    myr_placement headquarters = {
        .at = start, .kind = myr_draft_kind(draft, "headquarters"), .player = player};
    if (!myr_draft_place(draft, headquarters, error)) return false;

    myr_fixed clear = myr_from_px(draft->scenario->defs->kinds[headquarters.kind].radius * 1.5 + MYR_TILE_PX);
    myr_angle inward =
        myr_angle_of((float)((map->size.x >> 1) - start.x), (float)((map->size.y >> 1) - start.y));
    myr_placement builder = {.kind = myr_draft_kind(draft, "builder"), .player = player};
    for (int i = 0; i < STARTING_BUILDERS; i++) {
        int from_middle = i - STARTING_BUILDERS / 2;
        builder.angle = (myr_angle)(inward + myr_from_degrees(from_middle * BUILDER_FAN_DEGREES));
        builder.at = myr_advance(start, builder.angle, clear);
        if (!myr_terrain_is_passable(myr_map_terrain_at(map, builder.at))) builder.at = start;
        if (!myr_draft_place(draft, builder, error)) return false;
    }
    return true;
}

bool myr_populate_skirmish(myr_draft *draft, myr_error *error) {
    myr_scenario *scenario = draft->scenario;
    scenario->fog = true;
    uint32_t players = take_seats(scenario, draft->options);
    if (!players) return MYR_FAIL(error, "a skirmish needs a player");
    if (!draft->map && !choose_map(draft, error)) return false;
    if (!complete_map(draft->map, scenario->seat_count, error) ||
        !myr_draft_place_map_units(draft, players, error))
        return false;
    for (uint32_t player = 0; player < scenario->seat_count; player++) {
        if (!scenario->seats[player].taken || has_vital_unit(scenario, player)) continue;
        if (!place_base(draft, (uint8_t)player, error))
            return MYR_FAIL_IN(error, "map %s: start %u", draft->map->name, player);
    }
    return true;
}
