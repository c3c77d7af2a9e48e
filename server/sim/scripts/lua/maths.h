// Functions that Lua takes from the C library, whose last bits differ between machines. These use only
// + - * / and the square root.
#pragma once

#include "server/sim/scripts/lua/sandbox.h"
#include "shared/base/bytes.h"

// sin, cos, tan, asin, acos, atan, exp and log.
extern const luaL_Reg myr_portable_maths[];

// Lua has no hook for ^ between numbers. So every `a ^ b` of a script is compiled as `a ^""^ b`, which calls
// a metamethod of texts. The first function rewrites the script, and the second installs that metamethod.
void myr_powers_rewrite(const char *script, myr_writer *rewritten);
void myr_powers_open(lua_State *lua);
