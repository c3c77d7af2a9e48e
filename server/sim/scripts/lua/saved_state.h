// A script's table `state` as bytes. Between runs it exists in no other form, so every run is a resume.
#pragma once

#include "server/sim/scripts/lua/sandbox.h"
#include "shared/base/bytes.h"

// Equal tables give equal bytes. Raises an error, with the value's name, for what cannot be saved.
void myr_state_pack(lua_State *lua, myr_writer *writer);
// Takes everything out of the table, which stays the same one for any local that names it.
void myr_state_clear(lua_State *lua);
// Fills the empty table. The bytes may come from anywhere.
void myr_state_unpack(lua_State *lua, myr_reader reader);
