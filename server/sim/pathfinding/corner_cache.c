#include "server/sim/pathfinding/corner_cache.h"

#include "shared/base/random.h"

enum { NO_WAY = 2 }; // in place of a turn

static myr_corner find_corner(myr_path_context path, uint32_t spread_bits, myr_tile tile) {
    if (myr_path_search_exit(path.search, path.pool, tile).cost == MYR_UNREACHED)
        return (myr_corner){.turn = NO_WAY};
    myr_fixed widest_spread = spread_bits ? MYR_TILE << spread_bits : 0;
    path.slack = myr_slack_for(widest_spread * 3 / 4);
    myr_point from = myr_cost_grid_clamp(path.grid, myr_centre_of(tile));
    myr_bend bend = myr_path_first_bend(&path, from);
    return myr_corner_at(&path, from, &bend, widest_spread);
}

bool myr_next_corner(myr_corner_cache *cache, myr_path_context path, uint64_t revision, myr_fixed spread,
                     myr_tile tile, myr_corner *corner) {
    uint32_t spread_bits = spread > 0 ? 32 - (uint32_t)__builtin_clz((uint32_t)(spread / MYR_TILE) | 1) : 0;
    uint64_t place = (uint64_t)spread_bits << 32 | (uint32_t)(tile.y << 16 | tile.x);
    myr_cached_corner *entry = &cache->entries[myr_mix(revision << 40 ^ place) % MYR_CACHED_CORNERS];
    if (entry->revision != revision || entry->place != place) {
        entry->revision = revision;
        entry->place = place;
        entry->corner = find_corner(path, spread_bits, tile);
    }
    *corner = entry->corner;
    return corner->turn != NO_WAY;
}
