#include "server/stream/density_layer.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

void myr_density_layer_init(myr_density_layer *layer) {
    *layer = (myr_density_layer){.sent_versions =
                                     myr_reserve(MYR_DENSITY_LAYER_TILES, sizeof *layer->sent_versions),
                                 .complete = MYR_NO_BOX};
}

void myr_density_layer_free(myr_density_layer *layer) {
    myr_release(layer->sent_versions);
}

static uint32_t columns_of(myr_tile_range range) {
    return range.right - range.left + 1;
}

static uint32_t tiles_in(myr_tile_range range) {
    return columns_of(range) * (range.bottom - range.top + 1);
}

void myr_density_layer_restart(myr_density_layer *layer, uint32_t layer_id, uint32_t level) {
    if (layer->range.level)
        memset(layer->sent_versions, 0, MYR_DENSITY_LAYER_TILES * sizeof *layer->sent_versions);
    *layer = (myr_density_layer){.layer_id = layer_id,
                                 .range.level = level,
                                 .next_tile = 1,
                                 .credit = layer->credit,
                                 .complete = MYR_NO_BOX,
                                 .sent_versions = layer->sent_versions};
}

// Returns a digest, which is zero for an empty tile alone.
static uint32_t fill_tile(myr_density_tile *tile, const myr_density_cell *cells, int viewer) {
    memset(tile->cells, 0, sizeof tile->cells);
    if (!cells) return 0;
    for (uint32_t i = 0; i < MYR_TILE_CELLS; i++) {
        myr_density_cell *cell = &tile->cells[i];
        *cell = cells[i];
        if ((int)tile->player != viewer) cell->selected = 0;
        if (tile->layer_id == MYR_MINIMAP_LAYER_ID)
            *cell = (myr_density_cell){.count = cell->count, .kind = cell->kind, .selected = cell->selected};
    }
    return XXH32(tile->cells, sizeof tile->cells, tile->place.row << 16 | tile->place.column) | 1;
}

static bool send_tile(myr_density_layer *layer, myr_tile_place place, const myr_density_layer_task *task,
                      const myr_snapshot *snapshot, myr_downlink *link) {
    myr_tile_counts count = myr_density_cache_count(task->density_cache, snapshot, task->team, place);
    myr_packet_record record = {.type = MYR_TILE_RECORD,
                                .tile = {.layer_id = layer->layer_id, .place = place}};
    // A tile that ran out of room goes on with its next player, or the first ones could starve the rest.
    for (uint32_t *player = &layer->next_player; *player < snapshot->frame->player_count; ++*player) {
        myr_sent_version *sent_version = &layer->sent_versions[myr_tile_slot(place)][*player];
        bool present = count.players >> *player & 1, lost = myr_sent_version_is_lost(sent_version, link);
        if (!present && !sent_version->digest && !lost) continue;
        int earlier = __builtin_popcount(count.players & ((1U << *player) - 1));
        record.tile.player = *player;
        uint32_t digest = fill_tile(&record.tile, present ? count.cells[earlier] : NULL, task->player);
        if ((lost || digest != sent_version->digest) &&
            !myr_sent_version_send(sent_version, digest, link, &record, &layer->credit))
            return false;
        for (uint32_t cell = 0; cell < MYR_TILE_CELLS; cell++)
            layer->size.cells += record.tile.cells[cell].count > 0;
    }
    layer->next_player = 0;
    return true;
}

static myr_box box_of(myr_tile_range range) {
    return (myr_box){myr_tile_box((myr_tile_place){range.level, range.left, range.top}).low,
                     myr_tile_box((myr_tile_place){range.level, range.right, range.bottom}).high};
}

// Spreads the pass evenly over its time, unless it is hurried. True once it is over.
static bool continue_pass(myr_density_layer *layer, const myr_density_layer_task *task, bool hurry,
                          const myr_snapshot *snapshot, myr_downlink *link) {
    myr_tile_range range = layer->range;
    uint32_t count = tiles_in(range);
    if (layer->next_tile == count) return true;
    double due = hurry ? count : count * (snapshot->now - layer->began_at + 0.1) / task->seconds,
           credit = layer->credit;
    for (; layer->next_tile < count && layer->next_tile < due; layer->next_tile++) {
        myr_tile_place place = {range.level, range.left + layer->next_tile % columns_of(range),
                                range.top + layer->next_tile / columns_of(range)};
        if (!send_tile(layer, place, task, snapshot, link)) break;
    }
    layer->size.bytes += credit - layer->credit;
    if (layer->next_tile < count) return false;
    layer->passes++;
    layer->last_size = layer->size;
    layer->complete = box_of(range);
    return true;
}

void myr_density_layer_send(myr_density_layer *layer, const myr_density_layer_task *task,
                            const myr_snapshot *snapshot, myr_downlink *link) {
    myr_downlink_grant(link, task->share, &layer->credit);
    bool hurry = task->hurry || !layer->passes || !snapshot->span;
    layer->current = false;
    if (!continue_pass(layer, task, hurry, snapshot, link)) return;
    if (!hurry && snapshot->now - layer->began_at < task->seconds) return;
    layer->range = myr_tiles_over(task->box, layer->range.level, snapshot->physics.map_size);
    layer->next_tile = 0;
    layer->size = (myr_pass_size){0};
    layer->began_at = snapshot->now;
    layer->current = continue_pass(layer, task, hurry, snapshot, link);
}
