#include "server/sim/scripts/calls/unit_tables.h"

enum { UNIT_FIELDS = 7 };

void myr_set_integer(lua_State *lua, const char *key, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

void myr_set_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

void myr_set_boolean(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

void myr_set_point(lua_State *lua, myr_point point) {
    myr_set_integer(lua, "x", point.x / MYR_PX);
    myr_set_integer(lua, "y", point.y / MYR_PX);
}

void myr_push_dead_unit(lua_State *lua, const myr_sim *sim, const myr_death *death) {
    lua_createtable(lua, 0, UNIT_FIELDS);
    myr_set_integer(lua, "id", death->id);
    myr_set_integer(lua, "player", death->player);
    myr_set_text(lua, "type", sim->frame.defs->kinds[death->kind].name);
    myr_set_text(lua, "tag", sim->match.tags[death->tag]);
    myr_set_point(lua, death->at);
}

void myr_push_unit(lua_State *lua, const myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    myr_push_dead_unit(lua, sim,
                       &(myr_death){.id = units->id[row],
                                    .at = myr_unit_at(units, row),
                                    .kind = (uint8_t)myr_flags_kind(units->flags[row]),
                                    .player = (uint8_t)myr_owner_of(sim, row),
                                    .tag = myr_nav_of(sim, row)->tag});
    lua_pushnumber(lua, (double)units->health[row] / MYR_HEALTH_POINT);
    lua_setfield(lua, -2, "health");
}
