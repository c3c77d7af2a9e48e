// Units and points as the tables that a script gets.
#pragma once

#include "server/sim/scripts/script.h"

// These set a field of the table on top of the stack.
void myr_set_integer(lua_State *lua, const char *key, lua_Integer value);
void myr_set_text(lua_State *lua, const char *key, const char *text);
void myr_set_boolean(lua_State *lua, const char *key, bool value);
void myr_set_point(lua_State *lua, myr_point point); // x and y, in whole px

void myr_push_dead_unit(lua_State *lua, const myr_sim *sim, const myr_death *death);
void myr_push_unit(lua_State *lua, const myr_sim *sim, uint32_t row);
