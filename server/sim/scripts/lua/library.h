// The part of Lua's standard library that scripts get: what is safe, and the same on every machine.
#pragma once

#include "server/sim/scripts/lua/sandbox.h"

// Opens all but math.random, which needs a match.
void myr_library_open(lua_State *lua);
