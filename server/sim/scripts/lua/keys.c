#include "server/sim/scripts/lua/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/fixed.h"

enum { STEPS_PER_KEY = 4 };

myr_key myr_key_at(lua_State *lua, int index) {
    size_t length = 0;
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return (myr_key){MYR_NUMBER_KEY, lua_isinteger(lua, index), lua_tointeger(lua, index),
                         lua_tonumber(lua, index), NULL};
    case LUA_TBOOLEAN: return (myr_key){MYR_BOOLEAN_KEY, .integer = lua_toboolean(lua, index)};
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, index, &length);
        return (myr_key){MYR_TEXT_KEY, .integer = (lua_Integer)length, .text = text};
    }
    default: return (myr_key){.type = MYR_UNORDERED_KEY};
    }
}

void myr_key_push(lua_State *lua, const myr_key *key) {
    if (key->type == MYR_TEXT_KEY)
        lua_pushlstring(lua, key->text, (size_t)key->integer);
    else if (key->type == MYR_BOOLEAN_KEY)
        lua_pushboolean(lua, (int)key->integer);
    else if (key->is_integer)
        lua_pushinteger(lua, key->integer);
    else
        lua_pushnumber(lua, key->number);
}

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

int myr_key_compare(const void *left, const void *right) {
    const myr_key *a = left, *b = right;
    int order = ORDER_OF(a->type, b->type);
    if (!order && a->type == MYR_TEXT_KEY)
        order = memcmp(a->text, b->text, (size_t)MYR_MIN(a->integer, b->integer));
    if (!order) order = ORDER_OF(a->number, b->number);
    // Large integers round to one float.
    if (!order) order = ORDER_OF(b->is_integer, a->is_integer);
    return order ? order : ORDER_OF(a->integer, b->integer);
}

myr_keys_of_table myr_sorted_keys(lua_State *lua, int table, lua_Integer skipped) {
    table = lua_absindex(lua, table);
    size_t all = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) all++;
    myr_charge(lua, (int64_t)all * STEPS_PER_KEY);
    myr_keys_of_table keys = {.list = myr_scratch_of_run(lua, all - (size_t)skipped, sizeof(myr_key))};
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        myr_key key = myr_key_at(lua, -2);
        if (key.type == MYR_UNORDERED_KEY)
            keys.has_unordered = true;
        else if (!key.is_integer || key.integer < 1 || key.integer > skipped)
            keys.list[keys.count++] = key;
    }
    qsort(keys.list, keys.count, sizeof *keys.list, myr_key_compare);
    return keys;
}

void myr_key_append(const myr_key *key, char *name, size_t capacity) {
    size_t length = strlen(name);
    char *end = name + length;
    if (key->type == MYR_TEXT_KEY)
        snprintf(end, capacity - length, "%s%.40s", length ? "." : "", key->text);
    else if (key->type == MYR_BOOLEAN_KEY)
        snprintf(end, capacity - length, "[%s]", key->integer ? "true" : "false");
    else
        snprintf(end, capacity - length, "[%.14g]", key->number);
}
