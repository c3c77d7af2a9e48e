// The functions of the table `match`, by subject. Each list ends with zeros.
#pragma once

#include "server/sim/scripts/script.h"

extern const luaL_Reg myr_match_calls[], myr_unit_calls[], myr_objective_calls[], myr_reinforcement_calls[];

// math.random
int myr_call_random(lua_State *lua);
