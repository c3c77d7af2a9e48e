#include "server/sim/scripts/calls/arguments.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/sim/scripts/lua/keys.h"
#include "shared/base/text.h"
#include "shared/map/region.h"

enum { STEPS_PER_TABLE = 50, MOST_KEYS = 32, LONGEST_TEXT = 1024 };

void myr_refuse_call(lua_State *lua, const char *format, ...) {
    myr_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.text, sizeof error.text, format, arguments);
    va_end(arguments);
    lua_Debug call = {0};
    bool has_name = lua_getstack(lua, 0, &call) && lua_getinfo(lua, "n", &call) && call.name;
    myr_raise(lua, "%s: %s", has_name ? call.name : "match", error.text);
}

void myr_check_arguments(lua_State *lua, bool is_good, const myr_error *error) {
    if (!is_good) myr_refuse_call(lua, "%s", error->text);
}

// Of the value on top of the stack.
static json_t *plain_value(lua_State *lua, const char *key) {
    myr_key value = myr_key_at(lua, -1);
    json_t *json = NULL;
    if (value.type == MYR_BOOLEAN_KEY) json = json_boolean(value.integer);
    if (value.type == MYR_NUMBER_KEY)
        json = value.is_integer ? json_integer(value.integer) : json_real(value.number);
    if (value.type == MYR_TEXT_KEY && value.integer <= LONGEST_TEXT) json = json_string(value.text);
    if (!json)
        myr_refuse_call(
            lua, "%.64s: expected a finite number, a short UTF-8 text, a boolean, or a list of those", key);
    return json;
}

static void add_member(lua_State *lua, json_t *object, const char *key) {
    if (!myr_utf8_is_valid(key, strlen(key))) myr_refuse_call(lua, "a key is not UTF-8");
    if (!lua_istable(lua, -1)) {
        json_object_set_new(object, key, plain_value(lua, key));
        return;
    }
    json_t *list = json_array();
    json_object_set_new(object, key, list);
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        myr_charge(lua, 2);
        json_array_append_new(list, plain_value(lua, key));
    }
    lua_pop(lua, 1);
}

json_t *myr_table_argument(lua_State *lua, int index) {
    myr_script *script = myr_script_of(lua);
    json_decref(script->arguments);
    script->arguments = json_object();
    myr_charge(lua, STEPS_PER_TABLE);
    if (lua_isnoneornil(lua, index)) return script->arguments;
    luaL_checktype(lua, index, LUA_TTABLE);
    myr_keys_of_table keys = myr_sorted_keys(lua, index, 0);
    if (keys.count > MOST_KEYS) myr_refuse_call(lua, "it has too many keys");
    for (const myr_key *key = keys.list; key < keys.list + keys.count; key++, lua_pop(lua, 1)) {
        if (key->type != MYR_TEXT_KEY) myr_refuse_call(lua, "each value needs a name, as in {player = 0}");
        myr_key_push(lua, key);
        lua_rawget(lua, index);
        add_member(lua, script->arguments, key->text);
    }
    return script->arguments;
}

uint32_t myr_check_player(lua_State *lua, lua_Integer player) {
    if (player < 0 || player >= myr_script_of(lua)->sim->frame.player_count)
        myr_refuse_call(lua, "there is no player %lld", player);
    return (uint32_t)player;
}

uint32_t myr_check_team(lua_State *lua, lua_Integer team) {
    const myr_frame *frame = &myr_script_of(lua)->sim->frame;
    for (uint32_t player = 0; player < frame->player_count; player++)
        if (frame->players[player].team == team && frame->players[player].role != MYR_NEUTRAL_SEAT)
            return (uint32_t)team;
    myr_refuse_call(lua, "no team %lld plays", team);
}

void myr_copy_argument(lua_State *lua, const char *text, char *copy, size_t capacity) {
    if (!myr_text_clean(copy, capacity, text))
        myr_refuse_call(lua, "\"%.24s...\" is longer than %zu bytes", copy, capacity - 1);
}

const myr_region *myr_check_region(lua_State *lua, const char *name) {
    const myr_region *region = myr_region_find(myr_script_of(lua)->sim->frame.map, name);
    if (!region) myr_refuse_call(lua, "the map has no region \"%.64s\"", name);
    return region;
}

myr_objective *myr_find_objective(myr_objectives *objectives, const char *name) {
    for (myr_objective *it = objectives->list; it < objectives->list + MYR_MAX_OBJECTIVES; it++)
        if (strcmp(it->name, name) == 0) return it;
    return NULL;
}

myr_objective *myr_check_objective(lua_State *lua, const char *name) {
    myr_objective *objective = myr_find_objective(&myr_script_of(lua)->sim->frame.objectives, name);
    if (!objective || !*name) myr_refuse_call(lua, "there is no objective \"%.64s\"", name);
    return objective;
}
