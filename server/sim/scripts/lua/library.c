#include "server/sim/scripts/lua/library.h"

#include <lualib.h>
#include <string.h>

#include "server/sim/scripts/lua/keys.h"
#include "server/sim/scripts/lua/maths.h"
#include "shared/base/fixed.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

enum { STEPS_PER_PRINT = 20000 };

// Lua's own function, which the running one stands in for, gets the arguments as they now are.
static int call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// ---- Iteration

static myr_keys_of_table keys_of_argument(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    myr_keys_of_table keys = myr_sorted_keys(lua, 1, 0);
    if (keys.has_unordered)
        myr_raise(lua, "a table with tables or functions as keys has no order to go through");
    return keys;
}

// Pushes the next key that still has a value, and that value.
static int take_pair(lua_State *lua, int table, myr_keys_of_table *keys) {
    for (; keys->count; lua_pop(lua, 2)) {
        keys->count--;
        myr_key_push(lua, keys->list++);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) return 2;
    }
    lua_pushnil(lua);
    return 1;
}

static int step_pairs(lua_State *lua) {
    return take_pair(lua, lua_upvalueindex(1), lua_touserdata(lua, lua_upvalueindex(2)));
}

static int ordered_pairs(lua_State *lua) {
    myr_keys_of_table keys = keys_of_argument(lua);
    lua_settop(lua, 1);
    *(myr_keys_of_table *)lua_newuserdatauv(lua, sizeof keys, 0) = keys;
    lua_pushcclosure(lua, step_pairs, 2);
    return 1;
}

static int ordered_next(lua_State *lua) {
    myr_keys_of_table keys = keys_of_argument(lua);
    myr_key last = myr_key_at(lua, 2);
    for (; !lua_isnoneornil(lua, 2) && keys.count && myr_key_compare(keys.list, &last) <= 0; keys.count--)
        keys.list++;
    return take_pair(lua, 1, &keys);
}

// ---- Errors

static int guarded_pcall(lua_State *lua) {
    luaL_checkany(lua, 1);
    bool succeeded = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(lua, 2, NULL);
    myr_charge(lua, 1); // which goes on failing if a limit was passed
    lua_pushboolean(lua, succeeded);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

// ---- Text

// Lua would show the address of a table or a function.
static void hide_addresses(lua_State *lua) {
    for (int i = 1; i <= lua_gettop(lua); i++) {
        if (lua_isnil(lua, i) || myr_key_at(lua, i).type != MYR_UNORDERED_KEY) continue;
        lua_pushstring(lua, luaL_typename(lua, i));
        lua_replace(lua, i);
    }
}

static int plain_tostring(lua_State *lua) {
    hide_addresses(lua);
    return call_original(lua);
}

static int plain_format(lua_State *lua) {
    size_t length = 0;
    const char *format = luaL_checklstring(lua, 1, &length);
    for (size_t i = 0; i < length; i++) {
        if (format[i] != '%') continue;
        i += 1 + strspn(format + i + 1, "-+ #0123456789.");
        if (format[i] == 'p') myr_raise(lua, "string.format does not offer %%p");
    }
    return plain_tostring(lua);
}

static int print_to_log(lua_State *lua) {
    myr_charge(lua, STEPS_PER_PRINT);
    hide_addresses(lua);
    int count = lua_gettop(lua);
    lua_pushstring(lua, "");
    for (int i = 1; i <= count; i++) {
        lua_pushstring(lua, " ");
        luaL_tolstring(lua, i, NULL);
        lua_concat(lua, 3);
    }
    const myr_sandbox *sandbox = myr_sandbox_of(lua);
    MYR_INFO("%s:%d:%.400s", sandbox->file, sandbox->line, lua_tostring(lua, -1));
    return 0;
}

static int bounded_rep(lua_State *lua) {
    myr_charge(lua, MYR_MAX(luaL_checkinteger(lua, 2), 0));
    return call_original(lua);
}

// Matching a pattern can take any time, and no hook can interrupt it.
static int plain_find(lua_State *lua) {
    size_t length = 0, wanted_length = 0;
    luaL_checklstring(lua, 1, &length);
    const char *wanted = luaL_checklstring(lua, 2, &wanted_length);
    if (!lua_toboolean(lua, 4) && strpbrk(wanted, "^$*+?.([%-"))
        myr_raise(lua,
                  "string.find does not offer patterns; pass true as its fourth argument to find plain text");
    myr_charge(lua, (int64_t)(length * (1 + wanted_length / 64) / 4));
    lua_settop(lua, 3);
    lua_pushboolean(lua, true);
    return call_original(lua);
}

// ---- Tables. Lua's loops over a range cost as much as the range is long.

static void charge_range(lua_State *lua, lua_Integer first, lua_Integer last) {
    myr_charge(lua, (int64_t)MYR_CLAMP((double)last - (double)first, 0, 1e18));
}

static lua_Integer length_of_argument(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

static int bounded_insert(lua_State *lua) {
    if (lua_gettop(lua) > 2) charge_range(lua, luaL_checkinteger(lua, 2), length_of_argument(lua));
    return call_original(lua);
}

static int bounded_remove(lua_State *lua) {
    if (!lua_isnoneornil(lua, 2)) charge_range(lua, luaL_checkinteger(lua, 2), length_of_argument(lua));
    return call_original(lua);
}

static int bounded_from_second(lua_State *lua) {
    charge_range(lua, luaL_optinteger(lua, 2, 1), luaL_optinteger(lua, 3, length_of_argument(lua)));
    return call_original(lua);
}

static int bounded_concat(lua_State *lua) {
    charge_range(lua, luaL_optinteger(lua, 3, 1), luaL_optinteger(lua, 4, length_of_argument(lua)));
    return call_original(lua);
}

enum { SORTED = 1, COMPARISON, MERGED };

static bool comes_before(lua_State *lua, lua_Integer one, lua_Integer other) {
    myr_charge(lua, 2);
    lua_pushvalue(lua, COMPARISON);
    lua_geti(lua, SORTED, one);
    lua_geti(lua, SORTED, other);
    bool has_comparison = !lua_isnil(lua, COMPARISON);
    if (has_comparison) lua_call(lua, 2, 1);
    bool before = has_comparison ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_settop(lua, MERGED);
    return before;
}

static void merge(lua_State *lua, lua_Integer first, lua_Integer middle, lua_Integer end) {
    for (lua_Integer left = first, right = middle, to = first; to < end; to++) {
        bool takes_right = left == middle || (right < end && comes_before(lua, right, left));
        lua_geti(lua, SORTED, takes_right ? right++ : left++);
        lua_seti(lua, MERGED, to);
    }
    for (lua_Integer i = first; i < end; i++) {
        lua_geti(lua, MERGED, i);
        lua_seti(lua, SORTED, i);
    }
}

// A merge sort, which keeps ties in their order. Lua's own picks its pivots by the clock.
static int stable_sort(lua_State *lua) {
    lua_Integer count = length_of_argument(lua);
    charge_range(lua, 0, count);
    lua_settop(lua, COMPARISON);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer width = 1; width < count; width *= 2)
        for (lua_Integer first = 1; first + width <= count; first += 2 * width)
            merge(lua, first, first + width, MYR_MIN(first + 2 * width, count + 1));
    return 0;
}

// ---- What is offered

typedef struct {
    const char *name;
    lua_CFunction open;
    const char *const *kept; // as Lua has them
    const luaL_Reg *replaced;
} library;

#define FUNCTIONS(...) ((const luaL_Reg[]){__VA_ARGS__, {0}})

static const library libraries[] = {
    {LUA_GNAME, luaopen_base,
     MYR_NAMES("_G", "_VERSION", "assert", "error", "ipairs", "rawequal", "select", "tonumber", "type"),
     FUNCTIONS({"next", ordered_next}, {"pairs", ordered_pairs}, {"pcall", guarded_pcall},
               {"print", print_to_log}, {"tostring", plain_tostring})},
    {LUA_STRLIBNAME, luaopen_string, MYR_NAMES("byte", "char", "len", "lower", "reverse", "sub", "upper"),
     FUNCTIONS({"find", plain_find}, {"format", plain_format}, {"rep", bounded_rep})},
    {LUA_TABLIBNAME, luaopen_table, MYR_NAMES("pack"),
     FUNCTIONS({"concat", bounded_concat}, {"insert", bounded_insert}, {"move", bounded_from_second},
               {"remove", bounded_remove}, {"sort", stable_sort}, {"unpack", bounded_from_second})},
    {LUA_MATHLIBNAME, luaopen_math,
     MYR_NAMES("abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min", "mininteger",
               "modf", "pi", "rad", "sqrt", "tointeger", "type", "ult"),
     myr_portable_maths},
};

static lua_CFunction find_replacement(const library *it, const char *name) {
    for (const luaL_Reg *function = it->replaced; function->name; function++)
        if (strcmp(function->name, name) == 0) return function->func;
    return NULL;
}

static void open_library(lua_State *lua, const library *it) {
    luaL_requiref(lua, it->name, it->open, true);
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        const char *name = lua_tostring(lua, -2);
        lua_CFunction replacement = find_replacement(it, name);
        if (replacement) {
            lua_pushcclosure(lua, replacement, 1);
        } else if (myr_names_find(it->kept, name) < 0) {
            lua_pop(lua, 1);
            lua_pushnil(lua);
        }
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 1);
}

void myr_library_open(lua_State *lua) {
    for (size_t i = 0; i < MYR_COUNT_OF(libraries); i++) open_library(lua, &libraries[i]);
    myr_powers_open(lua);
}
