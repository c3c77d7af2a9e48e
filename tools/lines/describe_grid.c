// The answer to `grid`: units counted by player and kind, in cells. Its size does not follow the army's.
#include <stdlib.h>

#include "shared/base/memory.h"
#include "tools/lines/describe.h"
#include "tools/lines/json_values.h"

typedef struct {
    myr_grid_request request;
    double cell_width, cell_height; // in myr_fixed
    uint32_t cells, layer_count;
    uint32_t *layers[MYR_MAX_PLAYERS][MYR_MAX_KINDS]; // NULL where nothing has been counted
} tally;

// False if that takes a layer too many.
static inline bool add(tally *it, uint32_t player, uint32_t kind, myr_point at, uint32_t count) {
    myr_box box = it->request.box;
    if (!myr_box_holds(box, at)) return true;
    uint32_t **layer = &it->layers[player][kind];
    if (!*layer) {
        if ((uint64_t)++it->layer_count * it->cells > MYR_MAX_BOT_GRID_COUNTS) return false;
        *layer = MYR_NEW_ARRAY(uint32_t, it->cells);
    }
    // The far edges belong to the last cells.
    uint32_t column = MYR_MIN((uint32_t)((at.x - box.low.x) / it->cell_width), it->request.columns - 1);
    uint32_t row = MYR_MIN((uint32_t)((at.y - box.low.y) / it->cell_height), it->request.rows - 1);
    (*layer)[row * it->request.columns + column] += count;
    return true;
}

static bool add_units(tally *it, const myr_bot_observation *observation) {
    const myr_units *units = observation->units;
    for (uint32_t row = 0; row < units->count; row++)
        if (myr_observes_row(observation, row) &&
            !add(it, myr_flags_player(units->flags[row]), myr_flags_kind(units->flags[row]),
                 myr_unit_at(units, row), 1))
            return false;
    return true;
}

static bool add_crowds(tally *it, const myr_bot_observation *observation) {
    for (uint32_t i = 0; i < observation->crowd_count; i++) {
        const myr_crowd *crowd = &observation->crowds[i];
        myr_point centre = {crowd->corner.x + crowd->side / 2, crowd->corner.y + crowd->side / 2};
        if (!add(it, crowd->player, crowd->kind, myr_point_within(centre, observation->map->size),
                 crowd->count))
            return false;
    }
    return true;
}

// Writes the object's members without its braces, and releases it.
static void write_members(json_t *object, myr_writer *text) {
    char *members = json_dumps(object, JSON_COMPACT | JSON_EMBED | JSON_REAL_PRECISION(12));
    myr_write_format(text, "%s", members);
    free(members);
    json_decref(object);
}

static void write_layer(const tally *it, const myr_defs *defs, uint32_t player, uint32_t kind,
                        myr_writer *text) {
    myr_write_u8(text, '{');
    write_members(json_pack("{s:i, s:o}", "player", (int)player, "type", myr_json_from_kind(defs, kind)),
                  text);
    myr_write_format(text, ",\"counts\":[");
    for (uint32_t cell = 0; cell < it->cells; cell++) {
        if (cell) myr_write_u8(text, ',');
        myr_write_decimal(text, it->layers[player][kind][cell], 0);
    }
    myr_write_format(text, "]}");
}

static void write_tally(const tally *it, const myr_bot_observation *observation, myr_writer *text) {
    json_t *head = json_pack("{s:I, s:i, s:i, s:o, s:o, s:s}", "tick", (json_int_t)observation->tick,
                             "columns", (int)it->request.columns, "rows", (int)it->request.rows, "cell_width",
                             myr_json_from_figure(it->cell_width / MYR_PX), "cell_height",
                             myr_json_from_figure(it->cell_height / MYR_PX), "from",
                             observation->has_all_units ? "units" : "crowds");
    myr_write_u8(text, '{');
    write_members(myr_json_placed(head, it->request.box.low), text);
    myr_write_format(text, ",\"layers\":[");
    for (uint32_t player = 0, written = 0; player < MYR_MAX_PLAYERS; player++)
        for (uint32_t kind = 0; kind < observation->defs->count; kind++) {
            if (!it->layers[player][kind]) continue;
            if (written++) myr_write_u8(text, ',');
            write_layer(it, observation->defs, player, kind, text);
        }
    myr_write_format(text, "]}");
}

bool myr_describe_grid(const myr_bot_observation *observation, myr_grid_request request, myr_writer *text,
                       myr_error *error) {
    tally it = {.request = request,
                .cell_width = ((double)request.box.high.x - request.box.low.x) / request.columns,
                .cell_height = ((double)request.box.high.y - request.box.low.y) / request.rows,
                .cells = request.columns * request.rows};
    bool fits = observation->has_all_units ? add_units(&it, observation) : add_crowds(&it, observation);
    if (fits) write_tally(&it, observation, text);
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++)
        for (uint32_t kind = 0; kind < observation->defs->count; kind++) free(it.layers[player][kind]);
    return fits ||
           MYR_FAIL(error,
                    "the grid's layers would hold more counts than the limit of %d: ask for fewer cells",
                    MYR_MAX_BOT_GRID_COUNTS);
}
