// Sets a scenario up.
#include "server/sim/state/allocate.h"

#include "server/sim/modes/modes.h"
#include "server/sim/movement/movement.h"
#include "server/sim/orders/orders.h"
#include "server/sim/scripts/scripts.h"
#include "server/sim/world/population.h"
#include "shared/base/memory.h"

#include <math.h>
#include <string.h>

static myr_match_rules match_rules_of(const myr_scenario *scenario) {
    uint64_t most_alive = scenario->placement_count + (uint64_t)scenario->seat_count * scenario->unit_cap +
                          scenario->script.unit_room;
    myr_match_rules match = {.seed = scenario->seed,
                             .mode = scenario->mode,
                             .most_alive = (uint32_t)MYR_MIN(most_alive, (uint64_t)MYR_MAX_UNITS),
                             .income_percent = scenario->income_percent,
                             .order_count = scenario->order_count,
                             .tag_count = MYR_MAX(scenario->tag_count, 1U)};
    match.orders = MYR_NEW_ARRAY(myr_scenario_order, match.order_count);
    for (uint32_t i = 0; i < match.order_count; i++) match.orders[i] = scenario->orders[i];
    match.tags = MYR_NEW_ARRAY(char *, match.tag_count);
    for (uint32_t tag = 0; tag < match.tag_count; tag++)
        match.tags[tag] = myr_copy_text(tag ? scenario->tags[tag] : "");
    return match;
}

static void seat_players(myr_sim *sim, const myr_scenario *scenario) {
    uint32_t teams = 0;
    sim->frame.player_count = scenario->seat_count;
    for (uint32_t index = 0; index < scenario->seat_count; index++) {
        const myr_seat *seat = &scenario->seats[index];
        int64_t resources = seat->has_resources ? seat->resources : scenario->starting_resources;
        sim->frame.players[index] = (myr_player){.team = seat->team,
                                                 .role = seat->role,
                                                 .defeated = !seat->taken,
                                                 .bot = seat->bot,
                                                 .unit_cap = scenario->unit_cap,
                                                 .resources = resources * MYR_RESOURCE};
        teams |= (uint32_t)(seat->taken && seat->role != MYR_NEUTRAL_SEAT) << seat->team;
    }
    sim->match.has_rivals = __builtin_popcount(teams) > 1;
}

// Separation costs the square of a heap's size, so a heap on one spot starts as a sunflower's seeds lie.
static myr_point place_in_heap(const myr_sim *sim, const myr_placement *placement, uint32_t index) {
    enum { GOLDEN_ANGLE = 25033 };
    const myr_kind *kind = &sim->frame.defs->kinds[placement->kind];
    if (!index || !(kind->components & MYR_MOBILE)) return placement->at;
    myr_fixed radius = (myr_fixed)MYR_MIN(1.25 * kind->radius * MYR_PX * sqrt(index + 1), 1e8);
    // What has no room on the map, or would lie behind a wall, goes nearer the middle for separation to
    // spread.
    for (myr_angle angle = (myr_angle)(index * GOLDEN_ANGLE); radius > MYR_PX;
         radius -= radius / 16, angle += GOLDEN_ANGLE) {
        myr_point at = myr_advance(placement->at, angle, radius);
        if (myr_point_is_within(at, sim->frame.map->size) &&
            myr_line_is_clear(&myr_ground_of_kind(sim, placement->kind)->grid, placement->at, at))
            return at;
    }
    return placement->at;
}

static void place_units(myr_sim *sim, const myr_scenario *scenario) {
    for (uint32_t i = 0, heap = 0; i < scenario->placement_count; i++) {
        myr_placement placement = scenario->placements[i];
        bool on_last = i && !memcmp(&placement.at, &scenario->placements[i - 1].at, sizeof placement.at);
        heap = on_last ? heap + 1 : 0;
        placement.at = place_in_heap(sim, &placement, heap);
        if (scenario->seats[placement.player].taken) myr_add_unit(sim, &placement, false);
    }
}

static uint32_t find_absent_classes(const myr_sim *sim, const myr_scenario *scenario) {
    if (scenario->mode == MYR_SCRIPTED) return 0; // a script may spawn anything
    bool kinds[MYR_MAX_KINDS] = {0};
    for (uint32_t i = 0; i < scenario->placement_count; i++) kinds[scenario->placements[i].kind] = true;
    return ~myr_classes_descending_from(&sim->tables, scenario->defs, kinds);
}

myr_sim *myr_sim_create(const myr_scenario *scenario, const myr_sim_config *config) {
    myr_sim *sim = myr_sim_allocate(scenario->map, scenario->defs, match_rules_of(scenario), config);
    sim->frame.fog = scenario->fog;
    sim->absent_classes = find_absent_classes(sim, scenario);
    seat_players(sim, scenario);
    myr_sim_allocate_for_players(sim);
    place_units(sim, scenario);
    for (uint32_t index = 0; index < scenario->seat_count; index++)
        sim->frame.players[index].has_vital = sim->frame.players[index].vital_units;
    if (scenario->mode == MYR_SCRIPTED) sim->script = myr_script_create(sim, &scenario->script);
    myr_index_tags(sim);
    if (myr_mode_of(sim)->set_up) myr_mode_of(sim)->set_up(sim);
    myr_movement_touch_scratch(sim);
    // Twice, so that the first tick does not pay for touching the sorter's spare columns.
    myr_units_sort(&sim->frame.units, config->workers);
    myr_units_sort(&sim->frame.units, config->workers);
    return sim;
}
