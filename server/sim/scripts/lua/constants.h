// What a script keeps outside `state` is forgotten after each run. So that this never happens in silence, a
// run that changes any of it fails, with the value's name.
#pragma once

#include "server/sim/scripts/lua/sandbox.h"

// After the top level: notes all that the globals lead to, but for the table `state`.
void myr_constants_note(lua_State *lua);
void myr_constants_check(lua_State *lua);
