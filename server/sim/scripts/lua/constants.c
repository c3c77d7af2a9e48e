// The notes are a list in Lua's registry, with three values for each table or function that was found:
// itself, its name, and a copy of its fields or its upvalues.
#include "server/sim/scripts/lua/constants.h"

#include <math.h>
#include <string.h>

#include "server/sim/scripts/lua/keys.h"
#include "shared/base/text.h"

#define NOTES "constants"
enum { OBJECT = 1, NAME, COPY, NOTE_LENGTH = COPY, NAME_BYTES = 128 };

// Places on Lua's stack.
typedef struct {
    lua_State *lua;
    int notes, seen;
} survey;

// Takes the value off the stack.
static void add_note(const survey *it, const char *name) {
    lua_State *lua = it->lua;
    lua_pushvalue(lua, -1);
    bool is_new = lua_rawget(lua, it->seen) == LUA_TNIL;
    lua_pop(lua, 1);
    if (is_new && (lua_istable(lua, -1) || (lua_isfunction(lua, -1) && !lua_iscfunction(lua, -1)))) {
        lua_Integer length = (lua_Integer)lua_rawlen(lua, it->notes);
        lua_pushvalue(lua, -1);
        lua_pushboolean(lua, true);
        lua_rawset(lua, it->seen);
        lua_rawseti(lua, it->notes, length + OBJECT);
        lua_pushstring(lua, name);
        lua_rawseti(lua, it->notes, length + NAME);
        lua_newtable(lua);
        lua_rawseti(lua, it->notes, length + COPY);
    } else {
        lua_pop(lua, 1);
    }
}

// In the order of their keys, so that a value with two names goes by the same one everywhere.
static void copy_fields(const survey *it, int table, const char *table_name, int copy) {
    lua_State *lua = it->lua;
    myr_keys_of_table keys = myr_sorted_keys(lua, table, 0);
    if (keys.has_unordered)
        myr_raise(lua, "%s has a table or a function as a key, which only a hook's own tables may",
                  table_name);
    for (const myr_key *key = keys.list; key < keys.list + keys.count; key++) {
        char name[NAME_BYTES];
        myr_text_copy(name, sizeof name, table_name);
        myr_key_append(key, name, sizeof name);
        myr_key_push(lua, key);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        lua_pushvalue(lua, -1);
        add_note(it, name);
        lua_rawset(lua, copy);
    }
}

static void copy_upvalues(const survey *it, int function, int copy) {
    const char *name = NULL;
    for (int index = 1; (name = lua_getupvalue(it->lua, function, index)); index++) {
        lua_pushvalue(it->lua, -1);
        add_note(it, name);
        lua_rawseti(it->lua, copy, index);
    }
}

static _Noreturn void refuse(lua_State *lua, const char *name) {
    myr_raise(lua,
              "\"%s\" is outside state, and so would not be saved; keep it in state, or make it local to its "
              "function",
              name);
}

// This catches a new global on its own line.
static int refuse_new_global(lua_State *lua) {
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "_G[]";
    if (strcmp(name, "state") != 0) refuse(lua, name);
    lua_rawset(lua, 1);
    return 0;
}

// Pushes a note's three values. False after the last.
static bool push_note(lua_State *lua, int notes, lua_Integer index) {
    for (int part = OBJECT; part <= COPY; part++) lua_rawgeti(lua, notes, index * NOTE_LENGTH + part);
    return !lua_isnil(lua, -1);
}

void myr_constants_note(lua_State *lua) {
    int base = lua_gettop(lua);
    survey it = {lua, base + 1, base + 2};
    lua_newtable(lua);
    lua_newtable(lua);
    lua_getglobal(lua, "state");
    lua_pushboolean(lua, true);
    lua_rawset(lua, it.seen);
    lua_pushglobaltable(lua);
    add_note(&it, "");
    for (lua_Integer index = 0; push_note(lua, it.notes, index); index++, lua_settop(lua, it.seen)) {
        if (lua_istable(lua, it.seen + OBJECT))
            copy_fields(&it, it.seen + OBJECT, lua_tostring(lua, it.seen + NAME), it.seen + COPY);
        else
            copy_upvalues(&it, it.seen + OBJECT, it.seen + COPY);
    }
    lua_settop(lua, it.notes);
    lua_setfield(lua, LUA_REGISTRYINDEX, NOTES);

    lua_pushglobaltable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse_new_global);
    lua_setfield(lua, -2, "__newindex");
    lua_setmetatable(lua, -2);
    lua_settop(lua, base);
}

// Takes two values off the stack.
static bool are_same(lua_State *lua) {
    bool same = lua_rawequal(lua, -1, -2) || (isnan(lua_tonumber(lua, -1)) && isnan(lua_tonumber(lua, -2)));
    lua_pop(lua, 2);
    return same;
}

// Lowers `first` to the least key of one table under which the other has something else.
static bool find_change(lua_State *lua, int one, int other, myr_key *first) {
    bool found = false;
    for (lua_pushnil(lua); lua_next(lua, one);) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, other);
        if (are_same(lua)) continue;
        myr_key key = myr_key_at(lua, -1);
        if (myr_key_compare(&key, first) < 0) *first = key;
        found = true;
    }
    return found;
}

static void check_fields(lua_State *lua, int table, const char *table_name, int copy) {
    myr_key first = {.type = MYR_UNORDERED_KEY};
    bool has_new = find_change(lua, table, copy, &first);
    if (!find_change(lua, copy, table, &first) && !has_new) return;
    char name[NAME_BYTES];
    myr_text_copy(name, sizeof name, table_name);
    if (first.type != MYR_UNORDERED_KEY) myr_key_append(&first, name, sizeof name);
    refuse(lua, name);
}

static void check_upvalues(lua_State *lua, int function, int copy) {
    const char *name = NULL;
    for (int index = 1; (name = lua_getupvalue(lua, function, index)); index++) {
        lua_rawgeti(lua, copy, index);
        if (!are_same(lua)) refuse(lua, name);
    }
}

void myr_constants_check(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, NOTES);
    int notes = lua_gettop(lua);
    // The first note is of the globals, among which `state` may be replaced.
    lua_rawgeti(lua, notes, COPY);
    lua_getglobal(lua, "state");
    lua_setfield(lua, -2, "state");
    lua_settop(lua, notes);
    for (lua_Integer index = 0; push_note(lua, notes, index); index++, lua_settop(lua, notes)) {
        if (lua_istable(lua, notes + OBJECT))
            check_fields(lua, notes + OBJECT, lua_tostring(lua, notes + NAME), notes + COPY);
        else
            check_upvalues(lua, notes + OBJECT, notes + COPY);
    }
    lua_settop(lua, notes - 1);
}
