// Units that a script adds and takes away.
#pragma once

#include "server/sim/scripts/script.h"
#include "server/sim/unit_block.h"

myr_unit_block myr_read_block(lua_State *lua, const json_t *arguments);
// Lists the new rows in the script's `rows`. A unit whose place is blocked, or has `most_on_tile` units
// already, goes nearby. A building that has no room is an error.
void myr_spawn_block(lua_State *lua, const myr_unit_block *block, uint32_t most_on_tile);
// The emptiest of a few random places in the objective.
myr_point myr_find_muster_point(lua_State *lua, const myr_objective *objective, myr_fixed block_side);

// These take the first `count` of the script's `rows`.
void myr_remove_chosen(lua_State *lua, uint32_t count, bool is_destroyed);
// Each is replaced by one with a new id, since neither clients nor match files expect an id to change sides.
void myr_transfer_chosen(lua_State *lua, uint32_t count, uint32_t player);
