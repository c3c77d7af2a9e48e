// The calls about units.
#include "server/sim/scripts/calls/calls.h"

#include "server/sim/orders/handlers.h"
#include "server/sim/orders/orders.h"
#include "server/sim/scripts/calls/arguments.h"
#include "server/sim/scripts/calls/choosing.h"
#include "server/sim/scripts/calls/spawning.h"
#include "server/sim/scripts/calls/unit_tables.h"
#include "shared/orders/order_json.h"

enum { STEPS_PER_LISTED_UNIT = 20, STEPS_PER_ORDER = 500, UNITS_PER_STEP_OF_SORT = 4 };

static int give_count(lua_State *lua, uint32_t count) {
    lua_pushinteger(lua, count);
    return 1;
}

static int count_units(lua_State *lua) {
    return give_count(lua, myr_choose_units_by_argument(lua, 1));
}

static int count_by_player(lua_State *lua) {
    const myr_script *script = myr_script_of(lua);
    uint32_t counts[MYR_MAX_PLAYERS] = {0};
    for (uint32_t i = 0, count = myr_choose_units_by_argument(lua, 1); i < count; i++)
        counts[myr_owner_of(script->sim, script->rows[i])]++;
    lua_newtable(lua);
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++) {
        if (!counts[player]) continue;
        lua_pushinteger(lua, counts[player]);
        lua_rawseti(lua, -2, player);
    }
    return 1;
}

static int list_units(lua_State *lua) {
    myr_script *script = myr_script_of(lua);
    uint32_t count = myr_choose_units_by_argument(lua, 1);
    myr_charge(lua, (int64_t)count * STEPS_PER_LISTED_UNIT);
    myr_sort_rows_by_id(script->sim, script->rows, count);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        myr_push_unit(lua, script->sim, script->rows[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

// ---- Orders

// Turns the first `count` of the script's rows into the order's ids. Gives a bit for each of their players.
static uint32_t address(myr_script *script, uint32_t count, myr_order *order) {
    uint32_t players = 0;
    for (uint32_t i = 0; i < count; i++) {
        script->ids[i] = script->sim->frame.units.id[script->rows[i]];
        players |= 1U << myr_owner_of(script->sim, script->rows[i]);
    }
    order->selector = MYR_BY_IDS;
    order->ids = script->ids;
    order->id_count = count;
    return players;
}

static uint32_t give_order(lua_State *lua, myr_order order) {
    myr_sim *sim = myr_script_of(lua)->sim;
    myr_charge(lua, STEPS_PER_ORDER + order.id_count / 2);
    myr_routes_repair(sim->routes); // for the buildings that came and went in this tick
    return myr_apply_order(sim, &order);
}

// As a scenario's order does, an attack takes all the tag's units in turn.
static void give_order_at_tag(lua_State *lua, myr_order order, uint32_t tag) {
    myr_sim *sim = myr_script_of(lua)->sim;
    uint32_t most = myr_handler_of(order.verb)->each_target ? MYR_MAX_QUEUED_ORDERS : 1;
    for (uint32_t i = sim->orders->first_tagged[tag]; i < sim->orders->first_tagged[tag + 1] && most; i++) {
        order.target = sim->orders->tagged[i];
        if (myr_sim_row(sim, order.target) == MYR_NO_ROW) continue;
        give_order(lua, order);
        order.queue = true;
        most--;
    }
}

static bool needs_units(void *context, const json_t *arguments, myr_order *order, myr_error *error) {
    (void)context;
    (void)order;
    for (const char *const *key = MYR_NAMES(MYR_CHOICE_KEYS); *key; key++)
        if (myr_json_get(arguments, *key)) return true;
    return MYR_FAIL(error, "say which units it is for, as with tag or player");
}

static bool read_target_id(void *context, const json_t *arguments, myr_order *order, myr_error *error) {
    (void)context;
    return json_is_string(myr_json_get(arguments, "target")) ||
           myr_json_u32(arguments, "target", 1, UINT32_MAX, &order->target, error);
}

static myr_order read_order(lua_State *lua, json_t *arguments) {
    const myr_frame *frame = &myr_script_of(lua)->sim->frame;
    const myr_order_syntax syntax = {.source = MYR_FROM_SCENARIO,
                                     .defs = frame->defs,
                                     .map = frame->map,
                                     .clamps_points = true,
                                     .own_keys = MYR_NAMES("queue"),
                                     .unit_keys = MYR_NAMES("type", MYR_CHOICE_KEYS),
                                     .read_units = needs_units,
                                     .read_target = read_target_id};
    myr_order order;
    myr_error error;
    json_object_set_new(arguments, "do", json_string(luaL_checkstring(lua, 1)));
    myr_check_arguments(lua,
                        myr_order_from_json(arguments, &syntax, &order, &error) &&
                            myr_json_bool(arguments, "queue", &order.queue, &error),
                        &error);
    return order;
}

static int order_units(lua_State *lua) {
    myr_script *script = myr_script_of(lua);
    myr_sim *sim = script->sim;
    json_t *arguments = myr_table_argument(lua, 2);
    myr_order order = read_order(lua, arguments);
    uint32_t takes = myr_verb_info_of(order.verb)->takes;
    const char *target_tag = json_string_value(myr_json_get(arguments, "target"));
    if (takes & MYR_ARG_TARGET) {
        // Whether the target is in sight is asked of the grid.
        myr_charge(lua, sim->alive / UNITS_PER_STEP_OF_SORT);
        myr_script_sort(script);
        if (sim->orders->tags_are_stale) myr_index_tags(sim);
    }
    uint32_t count = myr_choose_units(lua, arguments, !(takes & MYR_ARG_KIND));
    for (uint32_t players = address(script, count, &order); players; players &= players - 1) {
        order.player = (uint8_t)__builtin_ctz(players);
        if (!target_tag)
            give_order(lua, order);
        else if (myr_find_tag(sim, target_tag) != UINT32_MAX)
            give_order_at_tag(lua, order, myr_find_tag(sim, target_tag));
    }
    return give_count(lua, count);
}

// ---- Coming and going

// As a factory sends its squads.
static void send_to_rally(lua_State *lua, const myr_unit_block *block, myr_point rally) {
    myr_script *script = myr_script_of(lua);
    bool is_armed = script->sim->frame.defs->kinds[block->first.kind].components & MYR_ARMED;
    myr_order order = {.player = block->first.player,
                       .verb = is_armed ? MYR_ATTACK_MOVE : MYR_MOVE,
                       .point = myr_point_within(rally, script->sim->frame.map->size)};
    address(script, block->count, &order);
    give_order(lua, order);
}

static int spawn(lua_State *lua) {
    const myr_script *script = myr_script_of(lua);
    myr_point size = script->sim->frame.map->size, rally = {0};
    const json_t *arguments = myr_table_argument(lua, 1), *given_rally = myr_json_get(arguments, "rally");
    myr_error error;
    myr_check_arguments(lua,
                        myr_json_only(arguments, MYR_NAMES(MYR_UNIT_BLOCK_KEYS, "rally"), &error) &&
                            (!given_rally || myr_points_from_json(given_rally, 1, &rally, &error) ||
                             MYR_FAIL_IN(&error, "rally")),
                        &error);
    myr_unit_block block = myr_read_block(lua, arguments);
    if (!myr_box_holds((myr_box){.high = size}, block.first.at))
        myr_refuse_call(lua, "%.0f, %.0f is off the map, which is %.0f x %.0f px",
                        myr_to_px(block.first.at.x), myr_to_px(block.first.at.y), myr_to_px(size.x),
                        myr_to_px(size.y));
    myr_spawn_block(lua, &block, MYR_MAX_UNITS_ON_TILE);
    if (given_rally) send_to_rally(lua, &block, rally);
    return give_count(lua, script->sim->frame.units.id[script->rows[0]]);
}

static int destroy_units(lua_State *lua) {
    uint32_t count = myr_choose_units_by_argument(lua, 1);
    myr_remove_chosen(lua, count, true);
    return give_count(lua, count);
}

static int remove_units(lua_State *lua) {
    uint32_t count = myr_choose_units_by_argument(lua, 1);
    myr_remove_chosen(lua, count, false);
    return give_count(lua, count);
}

static int transfer_units(lua_State *lua) {
    myr_script *script = myr_script_of(lua);
    uint32_t player = myr_check_player(lua, luaL_checkinteger(lua, 2)), count = 0;
    for (uint32_t i = 0, chosen = myr_choose_units_by_argument(lua, 1); i < chosen; i++)
        if (myr_owner_of(script->sim, script->rows[i]) != player) script->rows[count++] = script->rows[i];
    myr_transfer_chosen(lua, count, player);
    return give_count(lua, count);
}

const luaL_Reg myr_unit_calls[] = {
    {"count", count_units},
    {"count_by_player", count_by_player},
    {"units", list_units},
    {"order", order_units},
    {"spawn", spawn},

    {"destroy", destroy_units},
    {"remove", remove_units},
    {"transfer", transfer_units},
    {0},
};
