#include "server/sim/world/site_access.h"

#include "server/sim/pathfinding/components.h"

#include <stdlib.h>

static bool is_open(const myr_cost_grid *grid, myr_site site, myr_tile tile) {
    return myr_sites_are_near(site, (myr_site){tile.x, tile.y, 1}, 0) || myr_cost_grid_is_free(grid, tile);
}

bool myr_site_way_is_open(const myr_cost_grid *grid, myr_site site, myr_point from, myr_point to) {
    myr_tile tile = myr_tile_at(from), last = myr_tile_at(to);
    int32_t right = to.x < from.x ? -1 : 1, down = to.y < from.y ? -1 : 1;
    while (is_open(grid, site, tile)) {
        if (myr_same_tile(tile, last)) return true;
        int64_t to_side = llabs((int64_t)(tile.x + (right > 0)) * MYR_TILE - from.x),
                to_floor = llabs((int64_t)(tile.y + (down > 0)) * MYR_TILE - from.y);
        if (tile.y == last.y ||
            (tile.x != last.x && to_side * abs(to.y - from.y) < to_floor * abs(to.x - from.x)))
            tile.x += right;
        else
            tile.y += down;
    }
    return false;
}

uint32_t myr_tiles_beside_site(const myr_cost_grid *grid, myr_site site,
                               myr_tile tiles[MYR_MOST_TILES_BESIDE]) {
    uint32_t count = 0;
    for (int32_t i = 0; i < site.side; i++) {
        const myr_tile sides[] = {{site.column + i, site.row - 1},
                                  {site.column + site.side, site.row + i},
                                  {site.column + i, site.row + site.side},
                                  {site.column - 1, site.row + i}};
        for (size_t side = 0; side < MYR_COUNT_OF(sides); side++)
            if (myr_cost_grid_is_free(grid, sides[side])) tiles[count++] = sides[side];
    }
    return count;
}

bool myr_place_beside_site(const myr_cost_grid *grid, myr_site site, myr_point near, myr_point *place) {
    myr_tile tiles[MYR_MOST_TILES_BESIDE];
    uint32_t count = myr_tiles_beside_site(grid, site, tiles);
    for (uint32_t i = 0; i < count; i++) {
        myr_point tried = myr_standing_place_in(grid, tiles[i], near);
        if (!i || myr_distance_squared(tried, near) < myr_distance_squared(*place, near)) *place = tried;
    }
    return count;
}
