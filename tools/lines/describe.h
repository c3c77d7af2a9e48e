// What `myriad-bot --stdio` tells a program, as JSON. docs/bots.md gives the shapes.
#pragma once

#include "client/session/session.h"
#include "shared/base/json.h"

// A seat's number, or null for a spectator.
json_t *myr_describe_seat(int seat);
json_t *myr_describe_status(const myr_session_status *status);
json_t *myr_describe_lobby(const myr_lobby_state *lobby);
json_t *myr_describe_choices(const myr_lobby_choices *choices);
json_t *myr_describe_result(const myr_result *result);

json_t *myr_describe_map(const myr_map *map);
json_t *myr_describe_defs(const myr_defs *defs);
json_t *myr_describe_crowds(const myr_picture *picture);
json_t *myr_describe_buildings(const myr_picture *picture);
json_t *myr_describe_resources(const myr_picture *picture);
json_t *myr_describe_selection(const myr_picture *picture);
json_t *myr_describe_site(const myr_picture *picture, const myr_map *map, uint32_t kind, myr_point point);
// Written as text, since there can be a hundred thousand.
void myr_describe_units(const myr_picture *picture, myr_writer *text);
