// Which units a call is about.
#pragma once

#include "server/sim/scripts/script.h"

// All but "type", which some orders use for something else.
#define MYR_CHOICE_KEYS                                                                                      \
    "player", "team", "tag", "ids", "box", "region", "objective", "order", "idle", "selected", "finished"

// Lists in the script's `rows` the living units that fit every such key among the arguments, in no fixed
// order, and counts them.
uint32_t myr_choose_units(lua_State *lua, const json_t *arguments, bool reads_type);
// The same, but it also refuses any other key.
uint32_t myr_choose_units_by_argument(lua_State *lua, int index);
// UINT32_MAX if no unit has ever had it.
uint32_t myr_find_tag(const myr_sim *sim, const char *tag);
