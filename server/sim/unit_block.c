#include "server/sim/unit_block.h"

#include <math.h>

#include "shared/orders/order_json.h"

enum { DEFAULT_SPACING_PX = 300 };

static bool read_layout(const json_t *entry, uint32_t footprint, myr_unit_block *block, myr_error *error) {
    if (!myr_json_u32(entry, "count", 1, MYR_MAX_WORKLOAD_UNITS, &block->count, error)) return false;
    block->columns = (uint32_t)ceil(sqrt(block->count));
    block->spacing_px = footprint ? (footprint + 2) * MYR_TILE_PX : DEFAULT_SPACING_PX;
    return myr_json_u32(entry, "columns", 1, MYR_MAX_WORKLOAD_UNITS, &block->columns, error) &&
           myr_json_number(entry, "spacing", 0, MYR_MAX_MAP_TILES * MYR_TILE_PX, &block->spacing_px, error);
}

bool myr_unit_block_from_json(const json_t *entry, const myr_defs *defs, myr_unit_block *block,
                              myr_error *error) {
    *block = (myr_unit_block){.first.kind = (uint8_t)MYR_MAX(myr_defs_find(defs, "tank"), 0), .count = 1};
    uint32_t player = 0;
    double angle = 0;
    if (!myr_json_require(entry, MYR_NAMES("player", "x", "y"), error) ||
        !myr_json_text(entry, "tag", block->tag, sizeof block->tag, error) ||
        !myr_json_u32(entry, "player", 0, MYR_MAX_PLAYERS - 1, &player, error) ||
        !myr_kind_from_json(entry, defs, &block->first.kind, error) ||
        !myr_point_from_json(entry, MYR_ANY_POINT, &block->first.at, error) ||
        !myr_json_number(entry, "angle", -3600, 3600, &angle, error))
        return false;
    block->first.player = (uint8_t)player;
    block->first.angle = myr_from_degrees(angle);
    return read_layout(entry, defs->kinds[block->first.kind].footprint, block, error);
}

myr_placement myr_unit_of_block(const myr_unit_block *block, uint32_t index) {
    uint32_t column = index % block->columns, row = index / block->columns;
    myr_placement unit = block->first;
    unit.at = (myr_point){myr_from_px(myr_to_px(unit.at.x) + column * block->spacing_px),
                          myr_from_px(myr_to_px(unit.at.y) + row * block->spacing_px)};
    return unit;
}
