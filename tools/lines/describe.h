// What a program is told, as JSON. docs/bots.md gives the shapes.
#pragma once

#include "shared/net/result.h"
#include "shared/world/dump.h"
#include "tools/lines/line.h"
#include "tools/lines/observation.h"

// A seat's number, or null for a spectator.
json_t *myr_describe_seat(int seat);
json_t *myr_describe_status(int seat, const char *token, uint32_t member, uint32_t ping_ms,
                            uint64_t bytes_received);
json_t *myr_describe_lobby(const myr_lobby_state *lobby);
json_t *myr_describe_choices(const myr_lobby_choices *choices);

json_t *myr_describe_map(const myr_map *map);
json_t *myr_describe_defs(const myr_defs *defs);
json_t *myr_describe_crowds(const myr_bot_observation *observation);
json_t *myr_describe_radar(const myr_bot_observation *observation);
json_t *myr_describe_buildings(const myr_bot_observation *observation);
json_t *myr_describe_resources(const myr_bot_observation *observation);
json_t *myr_describe_selection(const myr_bot_observation *observation);
json_t *myr_describe_objectives(const myr_bot_observation *observation);
json_t *myr_describe_site(const myr_bot_observation *observation, uint32_t kind, myr_point point);

// These two append text, since it can run to megabytes.
void myr_describe_units(const myr_bot_observation *observation, myr_writer *text);
bool myr_describe_grid(const myr_bot_observation *observation, myr_grid_request request, myr_writer *text,
                       myr_error *error);
// A unit as a client dumps it.
myr_dump_entry myr_dump_entry_of_row(const myr_defs *defs, const myr_units *units, uint32_t row,
                                     uint32_t tick);
