#include "server/sim/scripts/calls/choosing.h"

#include <string.h>

#include "server/sim/scripts/calls/arguments.h"
#include "shared/map/region.h"
#include "shared/orders/order_json.h"

enum { UNITS_PER_STEP = 16 };
#define ANY UINT32_MAX

typedef struct {
    myr_script *script;
    uint32_t players;             // a bit for each
    uint32_t flags_tested, flags; // as in the column
    uint32_t tag, verb;           // or ANY
    myr_box box;
    myr_point centre;
    int64_t
        inner_squared; // the disc about the centre lies inside; in it, no side of the region need be tested
    const myr_region *region;
    uint32_t in_box, count;
} choice;

uint32_t myr_find_tag(const myr_sim *sim, const char *tag) {
    for (uint32_t number = 0; number < sim->match.tag_count; number++)
        if (strcmp(sim->match.tags[number], tag) == 0) return number;
    return UINT32_MAX;
}

static void read_owners(lua_State *lua, const json_t *arguments, choice *it) {
    const myr_frame *frame = &it->script->sim->frame;
    uint32_t player = ANY, team = ANY;
    myr_error error;
    myr_check_arguments(lua,
                        myr_json_u32(arguments, "player", 0, MYR_MAX_PLAYERS - 1, &player, &error) &&
                            myr_json_u32(arguments, "team", 0, MYR_MAX_PLAYERS - 1, &team, &error),
                        &error);
    for (uint32_t i = 0; i < frame->player_count; i++)
        if ((player == ANY || player == i) && (team == ANY || team == frame->players[i].team))
            it->players |= 1U << i;
}

static void read_traits(lua_State *lua, const json_t *arguments, bool reads_type, choice *it) {
    static const struct {
        const char *key;
        uint32_t flag;
        bool means_unset;
    } switches[] = {
        {"selected", MYR_SELECTED, false}, {"idle", MYR_BUSY, true}, {"finished", MYR_UNFINISHED, true}};
    const myr_sim *sim = it->script->sim;
    myr_error error;
    for (size_t i = 0; i < MYR_COUNT_OF(switches); i++) {
        bool on = false;
        if (!myr_json_get(arguments, switches[i].key)) continue;
        myr_check_arguments(lua, myr_json_bool(arguments, switches[i].key, &on, &error), &error);
        it->flags_tested |= switches[i].flag;
        it->flags |= on != switches[i].means_unset ? switches[i].flag : 0;
    }
    uint8_t kind = 0;
    const char *tag = NULL, *verb = NULL;
    myr_check_arguments(lua,
                        (!reads_type || myr_kind_from_json(arguments, sim->frame.defs, &kind, &error)) &&
                            myr_json_string(arguments, "tag", &tag, &error) &&
                            myr_json_string(arguments, "order", &verb, &error),
                        &error);
    if (reads_type && myr_json_get(arguments, "type")) it->flags_tested |= MYR_FLAGS_KIND;
    it->flags |= kind;
    if (tag && (it->tag = myr_find_tag(sim, tag)) == UINT32_MAX) it->players = 0;
    if (verb && myr_verb_from_name(verb) < 0)
        myr_refuse_call(lua, "order: there is no order \"%.64s\"", verb);
    if (verb) it->verb = (uint32_t)myr_verb_from_name(verb);
}

static void narrow_to(choice *it, myr_box box) {
    it->box = (myr_box){{MYR_MAX(it->box.low.x, box.low.x), MYR_MAX(it->box.low.y, box.low.y)},
                        {MYR_MIN(it->box.high.x, box.high.x), MYR_MIN(it->box.high.y, box.high.y)}};
}

static void read_place(lua_State *lua, const json_t *arguments, choice *it) {
    const json_t *box = myr_json_get(arguments, "box");
    const char *region = NULL, *name = NULL;
    myr_point corners[2] = {0};
    myr_error error;
    myr_check_arguments(
        lua,
        (!box || myr_points_from_json(box, 2, corners, &error) || MYR_FAIL_IN(&error, "box")) &&
            myr_json_string(arguments, "region", &region, &error) &&
            myr_json_string(arguments, "objective", &name, &error),
        &error);
    if (box)
        narrow_to(it, (myr_box){{MYR_MIN(corners[0].x, corners[1].x), MYR_MIN(corners[0].y, corners[1].y)},
                                {MYR_MAX(corners[0].x, corners[1].x), MYR_MAX(corners[0].y, corners[1].y)}});
    if (region && name) myr_refuse_call(lua, "give region or objective, not both");
    const myr_objective *objective = name ? myr_check_objective(lua, name) : NULL;
    if (objective && !objective->has_place) myr_refuse_call(lua, "the objective \"%s\" has no place", name);
    if (objective) it->region = myr_objective_region(objective, it->script->sim->frame.map);
    if (region) it->region = myr_check_region(lua, region);
    if (!it->region && !objective) return;
    it->centre = it->region ? it->region->centre : objective->at;
    myr_fixed inner = it->region ? myr_region_inner_radius(it->region) : objective->radius;
    it->inner_squared = (int64_t)inner * inner;
    narrow_to(it, it->region ? myr_region_box(it->region) : myr_box_around(it->centre, inner));
}

static inline void consider(choice *it, uint32_t row) {
    const myr_sim *sim = it->script->sim;
    const myr_units *units = &sim->frame.units;
    myr_point at = myr_unit_at(units, row);
    uint32_t flags = units->flags[row];
    if (!myr_box_holds(it->box, at) || !units->id[row]) return;
    it->in_box++;
    if ((flags & it->flags_tested) != it->flags || !(it->players >> myr_flags_player(flags) & 1)) return;
    if (it->tag != ANY && myr_nav_of(sim, row)->tag != it->tag) return;
    if (it->verb != ANY && (!(flags & MYR_BUSY) || myr_nav_of(sim, row)->order.verb != it->verb)) return;
    if (myr_distance_squared(it->centre, at) >= it->inner_squared &&
        !(it->region && myr_region_holds(it->region, at)))
        return;
    it->script->rows[it->count++] = row;
}

static void consider_ids(lua_State *lua, choice *it, const json_t *ids) {
    myr_script *script = it->script;
    myr_error error;
    if (!json_is_array(ids)) myr_refuse_call(lua, "ids: expected a list");
    if (json_array_size(ids) > script->sim->frame.units.capacity)
        myr_refuse_call(lua, "ids: there are too many");
    for (size_t i = 0; i < json_array_size(ids); i++) {
        int64_t id = 0;
        myr_check_arguments(lua,
                            myr_json_as_integer(json_array_get(ids, i), 0, UINT32_MAX, &id, &error) ||
                                MYR_FAIL_IN(&error, "ids"),
                            &error);
        uint32_t row = myr_sim_row(script->sim, (myr_id)id);
        if (row != MYR_NO_ROW) consider(it, row);
    }
    // One that is named twice counts once.
    myr_sort_rows_by_id(script->sim, script->rows, it->count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < it->count; i++)
        if (!kept || script->rows[kept - 1] != script->rows[i]) script->rows[kept++] = script->rows[i];
    it->count = kept;
}

// The steps that it costs follow from where the units are, and not from how the grid happens to be cut.
static void consider_box(lua_State *lua, choice *it) {
    const myr_units *units = &it->script->sim->frame.units;
    uint32_t sorted = units->grid.strip_rows[units->grid.strip_count], strips = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, it->box); myr_grid_next(&walk); strips++)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) consider(it, row);
    for (uint32_t row = sorted; row < units->count; row++) consider(it, row);
    myr_charge(lua, (strips + it->in_box + units->count - sorted) / UNITS_PER_STEP);
}

uint32_t myr_choose_units(lua_State *lua, const json_t *arguments, bool reads_type) {
    choice it = {.script = myr_script_of(lua), .tag = ANY, .verb = ANY, .inner_squared = INT64_MAX};
    it.box.high = it.script->sim->frame.map->size;
    read_owners(lua, arguments, &it);
    read_traits(lua, arguments, reads_type, &it);
    read_place(lua, arguments, &it);
    if (!it.players) return 0;
    if (myr_json_get(arguments, "ids"))
        consider_ids(lua, &it, myr_json_get(arguments, "ids"));
    else
        consider_box(lua, &it);
    return it.count;
}

uint32_t myr_choose_units_by_argument(lua_State *lua, int index) {
    const json_t *arguments = myr_table_argument(lua, index);
    myr_error error;
    myr_check_arguments(lua, myr_json_only(arguments, MYR_NAMES("type", MYR_CHOICE_KEYS), &error), &error);
    return myr_choose_units(lua, arguments, true);
}
