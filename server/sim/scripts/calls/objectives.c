// The calls about objectives, scores and timers.
#include "server/sim/scripts/calls/calls.h"

#include <string.h>

#include "server/sim/scripts/calls/arguments.h"
#include "shared/map/region.h"
#include "shared/orders/order_json.h"

enum { DEFAULT_RADIUS_PX = 1000, MOST_SECONDS = 1000000 };

static myr_objectives *objectives_of(lua_State *lua) {
    return &myr_script_of(lua)->sim->frame.objectives;
}

// `false` stands for nobody.
static void read_player(lua_State *lua, const json_t *arguments, const char *key, int8_t *player) {
    const json_t *given = myr_json_get(arguments, key);
    int64_t number = 0;
    myr_error error;
    if (!given) return;
    myr_check_arguments(lua,
                        json_is_false(given) ||
                            myr_json_integer(arguments, key, 0, MYR_MAX_PLAYERS - 1, &number, &error),
                        &error);
    *player = (int8_t)(json_is_false(given) ? MYR_NOBODY : (int)myr_check_player(lua, number));
}

static void read_place(lua_State *lua, const json_t *arguments, myr_objective *it) {
    const myr_map *map = myr_script_of(lua)->sim->frame.map;
    const char *name = NULL;
    double radius = it->has_place ? myr_to_px(it->radius) : DEFAULT_RADIUS_PX;
    bool has_point = myr_json_get(arguments, "x") || myr_json_get(arguments, "y");
    myr_error error;
    myr_check_arguments(
        lua,
        myr_json_string(arguments, "region", &name, &error) &&
            myr_json_number(arguments, "radius", 1, MYR_MAX_MAP_TILES * MYR_TILE_PX, &radius, &error) &&
            (!has_point || myr_point_from_json(arguments, (myr_box){.high = map->size}, &it->at, &error)),
        &error);
    if (name && (has_point || myr_json_get(arguments, "radius")))
        myr_refuse_call(lua, "give region, or x, y and radius, not both");
    if (has_point) it->region = 0;
    it->has_place |= name || has_point;
    it->at = myr_point_within(it->at, map->size);
    if (it->has_place) it->radius = myr_from_px(radius);
    if (!name) return;
    const myr_region *region = myr_check_region(lua, name);
    it->region = (uint16_t)(region - map->regions + 1);
    it->at = region->centre;
    it->radius = myr_region_radius(region);
}

static void read_holder(lua_State *lua, const json_t *arguments, myr_objective *it) {
    int8_t before = it->holder;
    read_player(lua, arguments, "holder", &it->holder);
    read_player(lua, arguments, "claimant", &it->claimant);
    const json_t *rally = myr_json_get(arguments, "rally");
    if (it->holder != before || rally) {
        it->has_rally = false;
        it->rally = (myr_point){0};
    }
    if (!rally || json_is_false(rally)) return;
    myr_error error;
    myr_check_arguments(
        lua, myr_points_from_json(rally, 1, &it->rally, &error) || MYR_FAIL_IN(&error, "rally"), &error);
    it->rally = myr_point_within(it->rally, myr_script_of(lua)->sim->frame.map->size);
    it->has_rally = true;
}

// Makes it, or changes what the arguments name.
static int set_objective(lua_State *lua) {
    myr_objectives *objectives = objectives_of(lua);
    const json_t *arguments = myr_table_argument(lua, 1);
    myr_objective changed = {.player = MYR_NOBODY, .holder = MYR_NOBODY, .claimant = MYR_NOBODY};
    const char *name = "", *text = NULL;
    myr_error error;
    myr_check_arguments(
        lua,
        myr_json_only(arguments,
                      MYR_NAMES("name", "text", "player", "done", "progress", "region", "x", "y", "radius",
                                "hold", "holder", "claimant", "reinforces", "rally"),
                      &error) &&
            myr_json_string(arguments, "name", &name, &error) &&
            myr_json_string(arguments, "text", &text, &error),
        &error);
    myr_copy_argument(lua, name, changed.name, sizeof changed.name);
    if (!*name) myr_refuse_call(lua, "it needs a name");
    myr_objective *place = myr_find_objective(objectives, changed.name);
    if (place) changed = *place;
    if (!place && !(place = myr_find_objective(objectives, "")))
        myr_refuse_call(lua, "there may be at most %d objectives", MYR_MAX_OBJECTIVES);

    double progress = changed.percent / 100.0;
    myr_check_arguments(lua,
                        myr_json_bool(arguments, "done", &changed.done, &error) &&
                            myr_json_bool(arguments, "hold", &changed.hold, &error) &&
                            myr_json_bool(arguments, "reinforces", &changed.reinforces, &error) &&
                            myr_json_number(arguments, "progress", 0, 1, &progress, &error),
                        &error);
    changed.percent = (uint8_t)(progress * 100 + 0.5);
    if (text) myr_copy_argument(lua, text, changed.text, sizeof changed.text);
    read_player(lua, arguments, "player", &changed.player);
    read_place(lua, arguments, &changed);
    read_holder(lua, arguments, &changed);
    if ((changed.hold || changed.reinforces) && !changed.has_place)
        myr_refuse_call(lua, "hold and reinforces need a region, or x and y");
    *place = changed;
    objectives->count = MYR_MAX(objectives->count, (uint32_t)(place - objectives->list) + 1);
    return 0;
}

static int remove_objective(lua_State *lua) {
    *myr_check_objective(lua, luaL_checkstring(lua, 1)) = (myr_objective){0};
    return 0;
}

static int get_rally(lua_State *lua) {
    const myr_objective *objective = myr_check_objective(lua, luaL_checkstring(lua, 1));
    if (!objective->has_rally) return 0;
    lua_pushinteger(lua, objective->rally.x / MYR_PX);
    lua_pushinteger(lua, objective->rally.y / MYR_PX);
    return 2;
}

static int32_t check_points(lua_State *lua, double points) {
    if (!(points > INT32_MIN && points <= INT32_MAX)) myr_refuse_call(lua, "the score is out of range");
    return (int32_t)points;
}

static int score(lua_State *lua) {
    myr_scores *scores = &objectives_of(lua)->scores;
    uint32_t team = myr_check_team(lua, luaL_checkinteger(lua, 1));
    if (!lua_isnoneornil(lua, 2)) {
        scores->of_team[team] = check_points(lua, luaL_checknumber(lua, 2));
        scores->scoring_teams |= (uint16_t)(1U << team);
    }
    lua_pushinteger(lua, scores->of_team[team]);
    return 1;
}

static int score_goal(lua_State *lua) {
    int32_t goal = check_points(lua, luaL_checknumber(lua, 1));
    objectives_of(lua)->scores.goal = (uint32_t)MYR_MAX(goal, 0);
    return 0;
}

static uint32_t ticks_argument(lua_State *lua, int index) {
    double seconds = luaL_checknumber(lua, index);
    if (!(seconds >= 0 && seconds <= MOST_SECONDS))
        myr_refuse_call(lua, "the seconds go from 0 to %d", MOST_SECONDS);
    return (uint32_t)(seconds * MYR_TICK_HZ + 0.5);
}

static myr_timer *find_timer(myr_objectives *objectives, const char *name) {
    for (uint32_t i = MYR_TIME_LIMIT_TIMER + 1; i < MYR_MAX_TIMERS; i++)
        if (strcmp(objectives->timers[i].name, name) == 0) return &objectives->timers[i];
    return NULL;
}

static int timer(lua_State *lua) {
    uint32_t tick = myr_script_of(lua)->sim->frame.tick;
    myr_timer wanted = {0};
    myr_copy_argument(lua, luaL_checkstring(lua, 1), wanted.name, sizeof wanted.name);
    if (!*wanted.name) myr_refuse_call(lua, "it needs a name");
    myr_timer *place = find_timer(objectives_of(lua), wanted.name);
    if (lua_toboolean(lua, 2)) {
        wanted.end_tick = tick + ticks_argument(lua, 2);
        if (!place && !(place = find_timer(objectives_of(lua), "")))
            myr_refuse_call(lua, "there may be at most %d timers", MYR_MAX_TIMERS - 1);
        *place = wanted;
    } else if (place && lua_isboolean(lua, 2)) {
        *place = (myr_timer){0};
    }
    if (!place || !*place->name) return 0;
    lua_pushnumber(lua, (double)(MYR_MAX(place->end_tick, tick) - tick) / MYR_TICK_HZ);
    return 1;
}

static int time_limit(lua_State *lua) {
    myr_script_set_time_limit(myr_script_of(lua)->sim,
                              lua_toboolean(lua, 1) ? MYR_MAX(ticks_argument(lua, 1), 1U) : 0);
    return 0;
}

const luaL_Reg myr_objective_calls[] = {
    {"objective", set_objective}, {"remove_objective", remove_objective},
    {"rally", get_rally},         {"score", score},
    {"score_goal", score_goal},   {"timer", timer},
    {"time_limit", time_limit},   {0},
};
