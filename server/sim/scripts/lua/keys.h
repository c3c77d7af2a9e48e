// A table's keys in an order that is the same in every process: numbers, then texts, then booleans.
#pragma once

#include "server/sim/scripts/lua/sandbox.h"

typedef struct {
    enum { MYR_NUMBER_KEY, MYR_TEXT_KEY, MYR_BOOLEAN_KEY, MYR_UNORDERED_KEY } type;
    bool is_integer;
    lua_Integer integer; // also a boolean, and the length of a text
    lua_Number number;
    const char *text;
} myr_key;

typedef struct {
    myr_key *list;
    size_t count;
    bool has_unordered; // a table or a function is a key too; such keys are not listed
} myr_keys_of_table;

myr_key myr_key_at(lua_State *lua, int index);
void myr_key_push(lua_State *lua, const myr_key *key);
int myr_key_compare(const void *left, const void *right);
// Leaves out the keys from 1 to `skipped`.
myr_keys_of_table myr_sorted_keys(lua_State *lua, int table, lua_Integer skipped);
// Appends the key to the name of its table, as a script would write it: .name or [3].
void myr_key_append(const myr_key *key, char *name, size_t capacity);
