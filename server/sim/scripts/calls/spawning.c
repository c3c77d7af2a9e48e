#include "server/sim/scripts/calls/spawning.h"

#include "server/sim/orders/orders.h"
#include "server/sim/scripts/calls/arguments.h"
#include "server/sim/scripts/calls/choosing.h"
#include "server/sim/world/buildings.h"
#include "server/sim/world/population.h"
#include "server/sim/world/seen_deaths.h"
#include "shared/base/text.h"
#include "shared/map/region.h"
#include "shared/world/site.h"

enum { STEPS_PER_PLACE = 4, STEPS_PER_BUILDING = 2000, MUSTER_POINTS_TRIED = 6, TRIES_BEFORE_CROWDING = 12 };

static uint32_t tile_index(const myr_map *map, myr_point at) {
    return (uint32_t)(at.y >> MYR_TILE_SHIFT) * map->columns + (uint32_t)(at.x >> MYR_TILE_SHIFT);
}

// Without those that have come in this run.
static uint32_t count_in_box(const myr_units *units, myr_box box) {
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            count += units->id[row] && myr_box_holds(box, myr_unit_at(units, row));
    return count;
}

static uint32_t count_on_tile(const myr_script *script, myr_point at) {
    myr_point low = {at.x & -MYR_TILE, at.y & -MYR_TILE};
    return script->newcomers_on[tile_index(script->sim->frame.map, at)] +
           count_in_box(&script->sim->frame.units,
                        (myr_box){low, {low.x + MYR_TILE - 1, low.y + MYR_TILE - 1}});
}

static myr_point scatter(myr_script *script, myr_point middle, myr_fixed radius) {
    uint64_t bits = myr_script_draw(script);
    myr_fixed distance = (myr_fixed)(radius * __builtin_sqrt((double)(bits >> 32) / UINT32_MAX));
    return myr_point_within(myr_advance(middle, (myr_angle)bits, distance), script->sim->frame.map->size);
}

// Separation costs the square of a heap's size, so no tile gets more units than a scenario may put there.
static myr_point find_place(lua_State *lua, const myr_placement *unit, uint32_t most_on_tile) {
    myr_script *script = myr_script_of(lua);
    const myr_sim *sim = script->sim;
    const myr_kind *kind = &sim->frame.defs->kinds[unit->kind];
    myr_wake_classes_of(script->sim, unit->kind);
    const myr_portal_graph *ground = myr_ground_of_kind(sim, unit->kind);
    myr_point wanted = myr_point_within(unit->at, sim->frame.map->size), at = wanted;
    for (uint32_t tries = 1;; tries++) {
        myr_charge(lua, STEPS_PER_PLACE);
        at = myr_point_within(myr_nearest_free(ground, at), sim->frame.map->size);
        if (!myr_cost_grid_is_free(&ground->grid, myr_tile_at(at)) ||
            !myr_kind_crosses(kind, myr_map_terrain_at(sim->frame.map, at)))
            myr_refuse_call(lua, "the map has no place where a %s can be", kind->name);
        if (count_on_tile(script, at) <
            (tries < TRIES_BEFORE_CROWDING ? most_on_tile : MYR_MAX_UNITS_ON_TILE))
            return at;
        at = scatter(script, wanted, (myr_fixed)MYR_MIN(tries * tries, MYR_MAX_MAP_TILES / 2U) * MYR_TILE);
    }
}

static myr_point find_site(lua_State *lua, const myr_placement *building) {
    const myr_sim *sim = myr_script_of(lua)->sim;
    const myr_kind *kind = &sim->frame.defs->kinds[building->kind];
    myr_site site = myr_site_snap(sim->frame.map, kind, building->at);
    myr_site_status status = myr_site_check(site, kind, sim->frame.map, sim->frame.defs, NULL, 0);
    if (status == MYR_SITE_FREE && !myr_building_has_room(sim, kind, myr_site_centre(site)))
        status = MYR_SITE_TAKEN;
    if (status != MYR_SITE_FREE)
        myr_refuse_call(lua, "the %s at %.0f, %.0f: %s", kind->name, myr_to_px(building->at.x),
                        myr_to_px(building->at.y), myr_site_status_text(status));
    return myr_site_centre(site);
}

static uint32_t add(lua_State *lua, const myr_placement *placement, bool unfinished) {
    myr_script *script = myr_script_of(lua);
    myr_sim *sim = script->sim;
    uint32_t components = sim->frame.defs->kinds[placement->kind].components;
    if (components & MYR_BUILDING) myr_charge(lua, STEPS_PER_BUILDING);
    if (components & MYR_BUILDING && sim->frame.building_count == MYR_MAX_BUILDINGS)
        myr_refuse_call(lua, "there may be at most %d buildings", MYR_MAX_BUILDINGS);
    // Rows and events of units that have come and gone in this tick take room too.
    bool has_room = sim->frame.units.count < sim->frame.units.capacity &&
                    sim->frame.events.birth_count + sim->match.most_alive < sim->frame.events.capacity;
    uint32_t row = has_room ? myr_spawn(sim, placement, unfinished) : MYR_NO_ROW;
    if (row == MYR_NO_ROW)
        myr_refuse_call(lua, "the match has room for only %u units; raise the scenario's unit_room",
                        sim->match.most_alive);
    script->needs_sort = true;
    script->newcomer_tiles[row] = tile_index(sim->frame.map, myr_unit_at(&sim->frame.units, row));
    uint8_t *newcomers = &script->newcomers_on[script->newcomer_tiles[row]];
    *newcomers += *newcomers < UINT8_MAX;
    sim->orders->tags_are_stale |= placement->tag != 0;
    sim->frame.players[placement->player].has_vital |= (components & MYR_VITAL) != 0;
    return row;
}

static uint32_t number_tag(lua_State *lua, const char *tag) {
    myr_script *script = myr_script_of(lua);
    myr_match_rules *match = &script->sim->match;
    uint32_t number = myr_find_tag(script->sim, tag);
    if (number != UINT32_MAX) return number;
    if (!script->spare_tag_count)
        myr_refuse_call(lua, "tag: a script may add at most %d", MYR_MAX_SCRIPT_TAGS);
    match->tags[match->tag_count] = script->spare_tags[--script->spare_tag_count];
    myr_text_copy(match->tags[match->tag_count], MYR_MAX_NAME_BYTES, tag);
    script->sim->orders->tags_are_stale = true;
    return match->tag_count++;
}

myr_unit_block myr_read_block(lua_State *lua, const json_t *arguments) {
    myr_unit_block block;
    myr_error error;
    myr_check_arguments(
        lua, myr_unit_block_from_json(arguments, myr_script_of(lua)->sim->frame.defs, &block, &error),
        &error);
    myr_check_player(lua, block.first.player);
    return block;
}

void myr_spawn_block(lua_State *lua, const myr_unit_block *block, uint32_t most_on_tile) {
    myr_script *script = myr_script_of(lua);
    myr_sim *sim = script->sim;
    uint32_t tag = number_tag(lua, block->tag);
    bool is_building = sim->frame.defs->kinds[block->first.kind].components & MYR_BUILDING;
    for (uint32_t i = 0; i < block->count; i++) {
        myr_placement unit = myr_unit_of_block(block, i);
        unit.tag = tag;
        unit.at = is_building ? find_site(lua, &unit) : find_place(lua, &unit, most_on_tile);
        if (is_building) unit.angle = 0;
        script->rows[i] = add(lua, &unit, false);
    }
    if (script->is_starting) return;
    sim->frame.players[block->first.player].built += block->count;
    sim->totals.built += block->count;
}

myr_point myr_find_muster_point(lua_State *lua, const myr_objective *objective, myr_fixed block_side) {
    myr_script *script = myr_script_of(lua);
    const myr_sim *sim = script->sim;
    const myr_region *region = myr_objective_region(objective, sim->frame.map);
    myr_point best = objective->at;
    uint32_t fewest = UINT32_MAX;
    for (int tries = 0; tries < MUSTER_POINTS_TRIED && fewest; tries++) {
        myr_point at = scatter(script, objective->at, objective->radius / 5 * 3);
        if (!myr_cost_grid_is_free(myr_true_grid(sim), myr_tile_at(at)) ||
            (region && !myr_region_holds(region, at)))
            continue;
        uint32_t count =
            count_in_box(&sim->frame.units, myr_box_around(at, block_side / 2)) + count_on_tile(script, at);
        myr_charge(lua, STEPS_PER_PLACE + count / 16);
        if (count >= fewest) continue;
        fewest = count;
        best = at;
    }
    return best;
}

void myr_remove_chosen(lua_State *lua, uint32_t count, bool is_destroyed) {
    myr_script *script = myr_script_of(lua);
    myr_sim *sim = script->sim;
    int64_t steps = 0;
    for (uint32_t i = 0; i < count; i++)
        steps += myr_kind_of(sim, script->rows[i])->components & MYR_BUILDING ? STEPS_PER_BUILDING : 1;
    myr_charge(lua, steps);
    for (uint32_t i = 0; i < count; i++)
        myr_note_seen_dead(sim, sim->frame.units.id[script->rows[i]], UINT16_MAX);
    uint32_t deaths_before = sim->frame.events.death_count;
    myr_destroy_units(sim, script->rows, count);
    if (!is_destroyed) sim->frame.events.death_count = deaths_before;
    script->needs_sort |= count > 0;
}

typedef struct {
    myr_placement placement;
    int32_t health;
    bool unfinished;
    uint32_t work_done;
} transferred;

void myr_transfer_chosen(lua_State *lua, uint32_t count, uint32_t player) {
    myr_script *script = myr_script_of(lua);
    myr_sim *sim = script->sim;
    const myr_units *units = &sim->frame.units;
    myr_charge(lua, count);
    myr_sort_rows_by_id(sim, script->rows, count);
    transferred *moving = myr_scratch_of_run(lua, count, sizeof *moving);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = script->rows[i];
        bool unfinished = units->flags[row] & MYR_UNFINISHED;
        moving[i] = (transferred){{.at = myr_unit_at(units, row),
                                   .angle = myr_motion_heading(units->motion[row]),
                                   .kind = (uint8_t)myr_flags_kind(units->flags[row]),
                                   .player = (uint8_t)player,
                                   .tag = myr_nav_of(sim, row)->tag},
                                  units->health[row],
                                  unfinished,
                                  unfinished ? myr_building_find(&sim->frame, units->id[row])->work_done : 0};
    }
    myr_remove_chosen(lua, count, false);
    for (const transferred *it = moving; it < moving + count; it++) {
        uint32_t row = add(lua, &it->placement, it->unfinished);
        units->health[row] = it->health;
        if (it->unfinished) myr_building_find(&sim->frame, units->id[row])->work_done = it->work_done;
    }
}
