// The calls about the match, its map and its players.
#include "server/sim/scripts/calls/calls.h"

#include "server/sim/scripts/calls/arguments.h"
#include "server/sim/scripts/calls/unit_tables.h"
#include "shared/ai/ai.h"
#include "shared/map/region.h"

enum { STEPS_PER_ENTRY = 20 };
#define MOST_RESOURCES 1e12

int myr_call_random(lua_State *lua) {
    uint64_t bits = myr_script_draw(myr_script_of(lua));
    int count = lua_gettop(lua);
    if (!count) {
        lua_pushnumber(lua, (double)(bits >> 11) / (double)(UINT64_C(1) << 53));
        return 1;
    }
    lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1,
                high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    if (low > high) myr_refuse_call(lua, "the interval from %lld to %lld is empty", low, high);
    uint64_t width = (uint64_t)high - (uint64_t)low + 1;
    uint64_t drawn = (uint64_t)low + (width ? bits % width : bits);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

static int get_tick(lua_State *lua) {
    lua_pushinteger(lua, myr_script_of(lua)->sim->frame.tick);
    return 1;
}

static int get_size(lua_State *lua) {
    lua_pushinteger(lua, myr_script_of(lua)->source.options.size);
    return 1;
}

static int get_option(lua_State *lua) {
    const myr_mode_options *options = &myr_script_of(lua)->source.options;
    int index = myr_mode_option_find(options, luaL_checkstring(lua, 1));
    if (index < 0) myr_refuse_call(lua, "the scenario has no option \"%.64s\"", lua_tostring(lua, 1));
    const char *choice = options->list[index].choices[options->list[index].chosen];
    if (!lua_stringtonumber(lua, choice)) lua_pushstring(lua, choice);
    return 1;
}

// Pushes a new table, which is also the next in the list below it.
static void begin_entry(lua_State *lua) {
    myr_charge(lua, STEPS_PER_ENTRY);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, (lua_Integer)lua_rawlen(lua, -3) + 1);
}

static void set_points(lua_State *lua, const char *key, const myr_point *points, uint32_t count) {
    lua_newtable(lua);
    for (uint32_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        begin_entry(lua);
        myr_set_point(lua, points[i]);
    }
    lua_setfield(lua, -2, key);
}

static int get_map(lua_State *lua) {
    const myr_map *map = myr_script_of(lua)->sim->frame.map;
    lua_newtable(lua);
    myr_set_integer(lua, "width", map->size.x / MYR_PX);
    myr_set_integer(lua, "height", map->size.y / MYR_PX);
    set_points(lua, "starts", map->starts, map->start_count);
    set_points(lua, "resources", map->resources, map->resource_count);
    return 1;
}

static int list_regions(lua_State *lua) {
    const myr_map *map = myr_script_of(lua)->sim->frame.map;
    lua_newtable(lua);
    for (uint32_t i = 0; i < map->region_count; i++, lua_pop(lua, 1)) {
        begin_entry(lua);
        myr_set_text(lua, "name", map->regions[i].name);
        myr_set_point(lua, map->regions[i].centre);
        myr_set_integer(lua, "radius", myr_region_radius(&map->regions[i]) / MYR_PX);
    }
    return 1;
}

static int get_terrain(lua_State *lua) {
    myr_point at = {myr_from_px(luaL_checknumber(lua, 1)), myr_from_px(luaL_checknumber(lua, 2))};
    lua_pushstring(lua, myr_terrain_names[myr_map_terrain_at(myr_script_of(lua)->sim->frame.map, at)]);
    return 1;
}

static int list_players(lua_State *lua) {
    const myr_frame *frame = &myr_script_of(lua)->sim->frame;
    lua_newtable(lua);
    for (uint32_t index = 0; index < frame->player_count; index++) {
        const myr_player *player = &frame->players[index];
        if (player->defeated) continue;
        begin_entry(lua);
        myr_set_integer(lua, "player", index);
        myr_set_integer(lua, "team", player->team);
        myr_set_integer(lua, "units", player->units);
        myr_set_integer(lua, "lost", (lua_Integer)player->lost);
        if (player->role) myr_set_text(lua, "role", myr_seat_role_names[player->role]);
        if (player->bot) myr_set_text(lua, "bot", myr_bot_level_name(player->bot));
        lua_pop(lua, 1);
    }
    return 1;
}

static myr_player *player_argument(lua_State *lua) {
    return &myr_script_of(lua)->sim->frame.players[myr_check_player(lua, luaL_checkinteger(lua, 1))];
}

static int get_resources(lua_State *lua) {
    lua_pushinteger(lua, player_argument(lua)->resources / MYR_RESOURCE);
    return 1;
}

static int add_resources(lua_State *lua) {
    myr_player *player = player_argument(lua);
    double amount = luaL_checknumber(lua, 2);
    if (!(amount >= -MOST_RESOURCES && amount <= MOST_RESOURCES))
        myr_refuse_call(lua, "the amount is out of range");
    int64_t change = (int64_t)(amount * MYR_RESOURCE), most = (int64_t)MOST_RESOURCES * MYR_RESOURCE;
    player->resources = MYR_CLAMP(player->resources + change, 0, most);
    player->earned = MYR_MIN(player->earned + MYR_MAX(change, 0), most);
    return 0;
}

static int say(lua_State *lua) {
    myr_script *script = myr_script_of(lua);
    myr_notice notice = {.player = lua_isnoneornil(lua, 2)
                                       ? MYR_NOBODY
                                       : (int)myr_check_player(lua, luaL_checkinteger(lua, 2))};
    myr_copy_argument(lua, luaL_checkstring(lua, 1), notice.text, sizeof notice.text);
    if (script->notices_of_run++ >= MYR_MAX_NOTICES_PER_TICK)
        myr_refuse_call(lua, "there may be at most %d notices in a tick", MYR_MAX_NOTICES_PER_TICK);
    script->notices[script->notice_count++] = notice;
    return 0;
}

static int win(lua_State *lua) {
    myr_script_decide(myr_script_of(lua), (int)myr_check_team(lua, luaL_checkinteger(lua, 1)));
    return 0;
}

static int draw(lua_State *lua) {
    myr_script_decide(myr_script_of(lua), -1);
    return 0;
}

static int defeat(lua_State *lua) {
    myr_player *player = player_argument(lua);
    if (player->role == MYR_NEUTRAL_SEAT) myr_refuse_call(lua, "a neutral player cannot lose");
    player->defeated = true;
    return 0;
}

static int usual_victory(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TBOOLEAN);
    myr_script_of(lua)->sim->skips_usual_victory = !lua_toboolean(lua, 1);
    return 0;
}

const luaL_Reg myr_match_calls[] = {
    {"tick", get_tick},
    {"size", get_size},
    {"option", get_option},
    {"map", get_map},
    {"regions", list_regions},
    {"terrain", get_terrain},
    {"players", list_players},
    {"resources", get_resources},
    {"add_resources", add_resources},
    {"say", say},
    {"win", win},
    {"draw", draw},
    {"defeat", defeat},
    {"usual_victory", usual_victory},
    {0},
};
