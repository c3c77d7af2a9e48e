// The arguments of a script's calls. A table of them is turned into JSON, so that the readers of scenario
// files serve scripts too, with the same keys and the same errors.
#pragma once

#include "server/sim/scripts/script.h"

// Borrowed until the next call. No argument at all is an empty object.
json_t *myr_table_argument(lua_State *lua, int index);
// Raises the error, after the running call's name, unless `is_good`.
void myr_check_arguments(lua_State *lua, bool is_good, const myr_error *error);
_Noreturn void myr_refuse_call(lua_State *lua, const char *format, ...) MYR_PRINTF(2, 3);

// These refuse a player who has no part in the match, and a team that has none.
uint32_t myr_check_player(lua_State *lua, lua_Integer player);
uint32_t myr_check_team(lua_State *lua, lua_Integer team);
// Copies text for people to read, and refuses what is too long.
void myr_copy_argument(lua_State *lua, const char *text, char *copy, size_t capacity);
// Refuses a name that the map, or the list of objectives, lacks.
const myr_region *myr_check_region(lua_State *lua, const char *name);
myr_objective *myr_check_objective(lua_State *lua, const char *name);
// NULL if there is none. "" finds a free place in the list.
myr_objective *myr_find_objective(myr_objectives *objectives, const char *name);
