#include "server/setup/draft.h"

#include <stdlib.h>

#include "server/setup/crowding.h"
#include "server/setup/seats.h"
#include "shared/base/memory.h"
#include "shared/base/sort.h"
#include "shared/world/site.h"

enum { STARTING_RESOURCES = 600, CAP_PER_INCOME_PERCENT = 25, LEAST_DEFAULT_CAP = 2500 };

bool myr_draft_begin(myr_draft *draft, const myr_setup_options *options, myr_error *error) {
    *draft = (myr_draft){.options = options,
                         .scenario = MYR_NEW(myr_scenario),
                         .rng = {myr_mix(options->seed)},
                         .tag_numbers = json_object()};
    *draft->scenario = (myr_scenario){
        .seed = options->seed, .income_percent = 100, .starting_resources = STARTING_RESOURCES};
    myr_draft_tag(draft, "");
    draft->scenario->defs = myr_defs_load(options->defs, error);
    if (!draft->scenario->defs) return false;
    return !options->map || myr_draft_use_map(draft, myr_map_load(options->map, error));
}

bool myr_draft_use_map(myr_draft *draft, myr_map *map) {
    draft->scenario->map = draft->map = map;
    return map;
}

uint8_t myr_draft_kind(const myr_draft *draft, const char *name) {
    int kind = myr_defs_find(draft->scenario->defs, name);
    MYR_ASSERT(kind >= 0);
    return (uint8_t)kind;
}

bool myr_draft_find_tag(const myr_draft *draft, const char *tag, uint32_t *number) {
    const json_t *found = json_object_get(draft->tag_numbers, tag);
    *number = (uint32_t)json_integer_value(found);
    return found;
}

uint32_t myr_draft_tag(myr_draft *draft, const char *tag) {
    myr_scenario *scenario = draft->scenario;
    uint32_t number = 0;
    if (myr_draft_find_tag(draft, tag, &number)) return number;
    number = scenario->tag_count++;
    bool is_full = (number & (number - 1)) == 0;
    if (is_full) scenario->tags = myr_resize(scenario->tags, 2 * (size_t)number + 1, sizeof(char *));
    scenario->tags[number] = myr_copy_text(tag);
    json_object_set_new(draft->tag_numbers, tag, json_integer(number));
    return number;
}

// False if another building has one of the tiles.
static bool claim_site(myr_draft *draft, myr_site site) {
    const myr_map *map = draft->map;
    if (!draft->built_on) draft->built_on = MYR_NEW_ARRAY(uint8_t, (size_t)map->columns * map->rows);
    for (int32_t row = site.row; row < site.row + site.side; row++) {
        uint8_t *tiles = draft->built_on + (size_t)row * map->columns + site.column;
        for (int32_t i = 0; i < site.side; i++) {
            if (tiles[i]) return false;
            tiles[i] = true;
        }
    }
    return true;
}

static bool snap_building(myr_draft *draft, myr_placement *placement, myr_error *error) {
    const myr_defs *defs = draft->scenario->defs;
    const myr_kind *kind = &defs->kinds[placement->kind];
    if (draft->building_count++ == MYR_MAX_BUILDINGS)
        return MYR_FAIL(error, "there may be at most %d buildings", MYR_MAX_BUILDINGS);
    myr_site site = myr_site_snap(draft->map, kind, placement->at);
    myr_site_status verdict = myr_site_check(site, kind, draft->map, defs, NULL, 0);
    if (verdict == MYR_SITE_FREE && !claim_site(draft, site)) verdict = MYR_SITE_TAKEN;
    if (verdict != MYR_SITE_FREE) return MYR_FAIL(error, "%s", myr_site_status_text(verdict));
    placement->at = myr_site_centre(site);
    placement->angle = 0;
    return true;
}

static bool check_placement(myr_draft *draft, myr_placement *placement, myr_error *error) {
    myr_point size = draft->map->size;
    if (!myr_box_holds((myr_box){.high = size}, placement->at))
        return MYR_FAIL(error, "off the map, which is %.0f x %.0f px", myr_to_px(size.x), myr_to_px(size.y));
    placement->at = (myr_point){MYR_MIN(placement->at.x, size.x - 1), MYR_MIN(placement->at.y, size.y - 1)};
    if (draft->scenario->defs->kinds[placement->kind].components & MYR_BUILDING)
        return snap_building(draft, placement, error);
    myr_terrain terrain = myr_map_terrain_at(draft->map, placement->at);
    return myr_kind_crosses(&draft->scenario->defs->kinds[placement->kind], terrain) ||
           MYR_FAIL(error, "%s", myr_terrain_place_text(terrain));
}

bool myr_draft_place(myr_draft *draft, myr_placement placement, myr_error *error) {
    myr_scenario *scenario = draft->scenario;
    if (scenario->placement_count == MYR_MAX_WORKLOAD_UNITS)
        return MYR_FAIL(error, "a scenario may place at most %d units", MYR_MAX_WORKLOAD_UNITS);
    if (!check_placement(draft, &placement, error))
        return MYR_FAIL_IN(error, "the %s at %.0f, %.0f", scenario->defs->kinds[placement.kind].name,
                           myr_to_px(placement.at.x), myr_to_px(placement.at.y));
    if (scenario->placement_count == draft->placement_capacity) {
        draft->placement_capacity = 2 * draft->placement_capacity + 64;
        scenario->placements = myr_resize(scenario->placements, draft->placement_capacity, sizeof placement);
    }
    scenario->placements[scenario->placement_count++] = placement;
    draft->components |= scenario->defs->kinds[placement.kind].components;
    myr_seats_take(scenario, placement.player);
    return true;
}

bool myr_draft_place_map_units(myr_draft *draft, uint32_t players, myr_error *error) {
    for (uint32_t i = 0; i < draft->map->unit_count; i++) {
        const myr_map_unit *unit = &draft->map->units[i];
        if (!(players >> unit->player & 1)) continue;
        int kind = myr_defs_find(draft->scenario->defs, unit->kind);
        myr_placement placement = {unit->at, unit->angle, (uint8_t)kind, .player = unit->player};
        if (kind < 0)
            myr_error_set(error, "there is no kind \"%s\" for the unit at %.0f, %.0f", unit->kind,
                          myr_to_px(unit->at.x), myr_to_px(unit->at.y));
        if (kind < 0 || !myr_draft_place(draft, placement, error))
            return MYR_FAIL_IN(error, "map %s", draft->options->map ? draft->options->map : draft->map->name);
    }
    return true;
}

void myr_draft_add_order(myr_draft *draft, myr_scenario_order order) {
    myr_scenario *scenario = draft->scenario;
    if (scenario->order_count == draft->order_capacity) {
        draft->order_capacity = 2 * draft->order_capacity + 16;
        scenario->orders = myr_resize(scenario->orders, draft->order_capacity, sizeof order);
    }
    scenario->orders[scenario->order_count++] = order;
}

// By tick, then by place in the file.
static void sort_orders(myr_scenario *scenario) {
    uint32_t count = scenario->order_count;
    if (!count) return;
    uint64_t *keys = MYR_NEW_ARRAY(uint64_t, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) keys[i] = (uint64_t)scenario->orders[i].tick << 32 | i;
    myr_sort_keys_by_high_half(keys, keys + count, count);
    myr_scenario_order *sorted = MYR_NEW_ARRAY(myr_scenario_order, count);
    for (uint32_t i = 0; i < count; i++) sorted[i] = scenario->orders[(uint32_t)keys[i]];
    free(keys);
    free(scenario->orders);
    scenario->orders = sorted;
}

static void apply_settings(myr_scenario *scenario, const myr_setup_options *options) {
    if (options->fog != MYR_FOG_DEFAULT) scenario->fog = options->fog == MYR_FOG_ON;
    if (options->income_percent)
        scenario->income_percent = MYR_MIN(options->income_percent, MYR_MAX_INCOME_PERCENT);
    if (options->unit_cap) scenario->unit_cap = options->unit_cap;
    if (!scenario->unit_cap)
        scenario->unit_cap = MYR_MAX(scenario->income_percent * CAP_PER_INCOME_PERCENT, LEAST_DEFAULT_CAP);
    scenario->unit_cap = MYR_MIN(scenario->unit_cap, MYR_MAX_UNIT_CAP);
}

myr_scenario *myr_draft_end(myr_draft *draft, bool is_good, myr_error *error) {
    json_decref(draft->tag_numbers);
    free(draft->built_on);
    if (!is_good || !myr_seats_assign(draft->scenario, draft->options, error) ||
        !myr_spread_heaps(draft->scenario, error)) {
        myr_setup_free(draft->scenario);
        return NULL;
    }
    apply_settings(draft->scenario, draft->options);
    // The simulation sizes its pools by the cap.
    if (!(draft->components & (MYR_BUILDER | MYR_FACTORY)) && draft->scenario->mode != MYR_SCRIPTED)
        draft->scenario->unit_cap = 0;
    sort_orders(draft->scenario);
    return draft->scenario;
}

void myr_setup_free(myr_scenario *scenario) {
    if (!scenario) return;
    myr_map_destroy((myr_map *)scenario->map);
    free((myr_defs *)scenario->defs);
    for (uint32_t i = 0; i < scenario->tag_count; i++) free(scenario->tags[i]);
    free(scenario->tags);
    free(scenario->script.text);
    free(scenario->placements);
    free(scenario->orders);
    free(scenario);
}
