// The calls that send squads from an objective to its rally point.
#include "server/sim/scripts/calls/calls.h"

#include "server/sim/movement/group_move.h"
#include "server/sim/movement/movement.h"
#include "server/sim/scripts/calls/arguments.h"
#include "server/sim/scripts/calls/choosing.h"
#include "server/sim/scripts/calls/spawning.h"

enum { STEPS_PER_SENDING = 100, ROOMY_TILE = 2 };
static const double SQUAD_SPACING = 2.8; // in radii
static const double SPREAD = 0.7;        // of the objective's radius

// Squads that each took their own shortest way would all queue at the same corners, and end in one heap. So
// they go as parts of one wide formation, with a lane and a place that follow from where they stood in the
// objective.
static void send_to_rally(lua_State *lua, const myr_objective *objective, uint32_t count) {
    myr_script *script = myr_script_of(lua);
    myr_sim *sim = script->sim;
    myr_point *places = sim->movement->places, rally = objective->rally, size = sim->frame.map->size;
    myr_charge(lua, STEPS_PER_SENDING + count);
    myr_routes_repair(sim->routes); // for the buildings that came and went in this tick
    for (uint32_t i = 0; i < count; i++) {
        myr_point at = myr_unit_at(&sim->frame.units, script->rows[i]);
        double scale =
            SPREAD * objective->radius / MYR_MAX(myr_distance(at, objective->at), objective->radius);
        places[i] = myr_point_within((myr_point){rally.x + (myr_fixed)((at.x - objective->at.x) * scale),
                                                 rally.y + (myr_fixed)((at.y - objective->at.y) * scale)},
                                     size);
    }
    myr_unit_order shared = {.verb = MYR_ATTACK_MOVE,
                             .group = (uint16_t)(SPREAD * objective->radius / MYR_TILE + 1),
                             .destination = rally};
    sim->has_attack_moves = true;
    myr_hand_out(sim, &(myr_order){0}, shared, script->rows, places, count);
}

static const myr_objective *check_held(lua_State *lua, const char *name) {
    const myr_objective *objective = myr_check_objective(lua, name);
    if (!objective->has_place || objective->holder == MYR_NOBODY)
        myr_refuse_call(lua, "the objective \"%s\" needs a place and a holder", name);
    return objective;
}

static int reinforce(lua_State *lua) {
    const myr_frame *frame = &myr_script_of(lua)->sim->frame;
    json_t *arguments = myr_table_argument(lua, 1);
    const char *name = "";
    myr_error error;
    myr_check_arguments(lua,
                        myr_json_only(arguments, MYR_NAMES("objective", "type", "count", "tag"), &error) &&
                            myr_json_require(arguments, MYR_NAMES("objective"), &error) &&
                            myr_json_string(arguments, "objective", &name, &error),
                        &error);
    const myr_objective *objective = check_held(lua, name);
    json_object_update_new(arguments,
                           json_pack("{s:i, s:i, s:i}", "player", objective->holder, "x", 0, "y", 0));
    myr_unit_block block = myr_read_block(lua, arguments);
    const myr_kind *kind = &frame->defs->kinds[block.first.kind];
    if (!(kind->components & MYR_MOBILE)) myr_refuse_call(lua, "type: \"%s\" does not move", kind->name);

    block.spacing_px = SQUAD_SPACING * kind->radius;
    myr_fixed side = myr_from_px(block.spacing_px * block.columns);
    myr_point middle = myr_find_muster_point(lua, objective, side);
    myr_point faced =
        objective->has_rally ? objective->rally : (myr_point){frame->map->size.x / 2, frame->map->size.y / 2};
    block.first.at = (myr_point){middle.x - side / 2, middle.y - side / 2};
    block.first.angle = myr_angle_of((float)(faced.x - middle.x), (float)(faced.y - middle.y));
    myr_spawn_block(lua, &block, ROOMY_TILE);
    if (objective->has_rally) send_to_rally(lua, objective, block.count);
    return 0;
}

// With a rally point near the objective, those who arrived there would be sent again and again.
static int send_on(lua_State *lua) {
    myr_script *script = myr_script_of(lua);
    const myr_objective *objective = check_held(lua, luaL_checkstring(lua, 1));
    if (!objective->has_rally || myr_distance(objective->at, objective->rally) < 1.2 * objective->radius)
        return 0;
    json_t *choice = myr_table_argument(lua, lua_gettop(lua) + 1);
    json_object_update_new(choice, json_pack("{s:s, s:i, s:b}", "objective", objective->name, "player",
                                             objective->holder, "idle", true));
    uint32_t count = 0;
    for (uint32_t i = 0, chosen = myr_choose_units(lua, choice, false); i < chosen; i++)
        if (myr_kind_of(script->sim, script->rows[i])->components & MYR_MOBILE)
            script->rows[count++] = script->rows[i];
    send_to_rally(lua, objective, count);
    return 0;
}

const luaL_Reg myr_reinforcement_calls[] = {{"reinforce", reinforce}, {"send_on", send_on}, {0}};
