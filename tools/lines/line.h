// One line from a program to `myriad-bot --stdio` or `myriad-soak --stdio`, read and checked. docs/bots.md
// lists them.
#pragma once

#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/defs/defs.h"
#include "shared/map/map.h"
#include "shared/net/lobby_state.h"
#include "shared/orders/order.h"
#include "shared/stream/view.h"

typedef enum {
    MYR_QUERY_STATUS,
    MYR_QUERY_LOBBY,
    MYR_QUERY_CHOICES,
    MYR_QUERY_RESULT,
    MYR_QUERY_VIEW,
    MYR_QUERY_RESET,
    // From here on they need a match.
    MYR_QUERY_MAP,
    MYR_QUERY_DEFS,
    MYR_QUERY_WAIT,
    // From here on they need an observation of it.
    MYR_QUERY_UNITS,
    MYR_QUERY_CROWDS,
    MYR_QUERY_BUILDINGS,
    MYR_QUERY_RESOURCES,
    MYR_QUERY_SELECTION,
    MYR_QUERY_OBJECTIVES,
    MYR_QUERY_SITE,
    MYR_QUERY_GRID,
    MYR_QUERY_EVENTS,
    MYR_QUERY_RADAR,
    MYR_QUERY_COUNT
} myr_query;

typedef struct {
    uint32_t columns, rows;
    myr_box box; // has a width and a height
} myr_grid_request;

typedef struct {
    enum { MYR_LINE_QUERY, MYR_LINE_ORDER, MYR_LINE_REQUEST } type;
    int seat; // that speaks: the one that "as" names, or else the context's
    myr_query query;
    myr_request request;
    myr_order order; // may list more ids than one message holds. A site query uses its kind and point
    myr_view_option view;
    uint32_t ticks; // to wait
    int64_t seed;   // to reset with; -1: none was given
    myr_grid_request grid;
    myr_id ids[MYR_MAX_BOT_LINE_IDS];
} myr_bot_line;

// What a line is checked against, and what its defaults come from.
typedef struct {
    const myr_defs *defs; // NULL, as is the map, before the first match
    const myr_map *map;
    int seat;
    myr_lobby_settings settings;
} myr_line_context;

// The values of myr_lobby_settings.fog; ended by NULL.
extern const char *const myr_fog_names[];

bool myr_bot_line_parse(const char *text, size_t size, const myr_line_context *context, myr_bot_line *line,
                        myr_error *error);

typedef bool myr_order_sink(void *context, const myr_order *order);
// Passes a line's order on as orders that each fit a message. False as soon as the sink refuses one.
bool myr_line_order_split(myr_order order, myr_order_sink *sink, void *context);
