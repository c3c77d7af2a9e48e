#include "server/sim/pathfinding/areas.h"

// The first regions of all sectors lie together, and most sectors have no other.
static uint32_t region_id(const myr_chart *chart, uint32_t sector, uint32_t region) {
    return region * myr_sector_count(&chart->ground) + sector;
}

static uint32_t find_root(uint32_t *parent, uint32_t id) {
    while (parent[id] != id) id = parent[id] = parent[parent[id]];
    return id;
}

// The lowest id of an area becomes its root.
static void join(uint32_t *parent, uint32_t a, uint32_t b) {
    a = find_root(parent, a);
    b = find_root(parent, b);
    parent[MYR_MAX(a, b)] = MYR_MIN(a, b);
}

static void join_through_side(myr_chart *chart, uint32_t sector, uint32_t side, uint32_t next_sector) {
    const myr_sector *here = myr_chart_sector(chart, sector);
    for (uint32_t door = here->first_door[side]; door < here->first_door[side + 1]; door++) {
        const myr_sector *next = myr_chart_sector(chart, next_sector);
        uint32_t facing = myr_facing_door(here, door, next);
        join(chart->area_parent, region_id(chart, sector, here->region[here->doors[door].spot]),
             region_id(chart, next_sector, next->region[next->doors[facing].spot]));
        if (here->region_count == 1 && next->region_count == 1) return;
    }
}

void myr_areas_label(myr_chart *chart) {
    enum { NORTH = 0, WEST = 3 };
    uint32_t *parent = chart->area_parent, sectors = myr_sector_count(&chart->ground);
    for (uint32_t sector = 0; sector < sectors; sector++) {
        for (uint32_t region = 0; region < myr_chart_sector(chart, sector)->region_count; region++)
            parent[region_id(chart, sector, region)] = region_id(chart, sector, region);
        join_through_side(chart, sector, NORTH, sector - (uint32_t)chart->ground.sector_columns);
        join_through_side(chart, sector, WEST, sector - 1);
    }
    for (uint32_t sector = 0; sector < sectors; sector++)
        for (uint32_t region = 0; region < myr_chart_sector(chart, sector)->region_count; region++)
            parent[region_id(chart, sector, region)] = find_root(parent, region_id(chart, sector, region));
}

static uint32_t area_of_region(const myr_chart *chart, uint32_t sector, uint32_t region) {
    return chart->area_parent[region_id(chart, sector, region)] + 1;
}

uint32_t myr_area_of(const myr_chart *chart, myr_tile tile) {
    uint32_t sector = myr_sector_of(&chart->ground, tile);
    uint32_t region = myr_chart_sector(chart, sector)->region[myr_spot_of(tile)];
    return region == MYR_NO_REGION ? MYR_ANY_AREA : area_of_region(chart, sector, region);
}

typedef struct {
    const myr_chart *chart;
    myr_point point;
    uint32_t area;
    myr_tile best;
    int64_t best_squared;
} hunt;

static bool may_hold_area(const hunt *h, uint32_t sector) {
    uint32_t regions = myr_chart_sector(h->chart, sector)->region_count;
    if (h->area == MYR_ANY_AREA) return regions > 0 || h->chart->is_damaged[sector];
    for (uint32_t region = 0; region < regions; region++)
        if (area_of_region(h->chart, sector, region) == h->area) return true;
    return false;
}

static void hunt_in_sector(hunt *h, myr_tile corner) {
    const myr_ground *ground = &h->chart->ground;
    if (!myr_ground_holds(ground, corner) || !may_hold_area(h, myr_sector_of(ground, corner))) return;
    myr_point low = myr_centre_of(corner),
              high = myr_centre_of(myr_tile_of_spot(corner, MYR_SECTOR_TILES - 1));
    myr_point closest = {MYR_CLAMP(h->point.x, low.x, high.x), MYR_CLAMP(h->point.y, low.y, high.y)};
    if (myr_distance_squared(closest, h->point) >= h->best_squared) return;
    for (uint32_t spot = 0; spot < MYR_SECTOR_TILES; spot++) {
        myr_tile tile = myr_tile_of_spot(corner, spot);
        int64_t squared = myr_distance_squared(myr_centre_of(tile), h->point);
        if (squared >= h->best_squared || !myr_ground_is_free(ground, tile)) continue;
        if (h->area != MYR_ANY_AREA && myr_area_of(h->chart, tile) != h->area) continue;
        h->best = tile;
        h->best_squared = squared;
    }
}

myr_tile myr_area_nearest(const myr_chart *chart, myr_point point, uint32_t area) {
    const myr_ground *ground = &chart->ground;
    hunt h = {chart, point, area, myr_tile_at(point), INT64_MAX};
    myr_tile centre = myr_sector_corner(ground, myr_sector_of(ground, h.best));
    hunt_in_sector(&h, centre);
    for (int32_t ring = MYR_SECTOR_SIDE; ring < MYR_MAX(ground->columns, ground->rows);
         ring += MYR_SECTOR_SIDE) {
        int64_t least = (int64_t)(ring - MYR_SECTOR_SIDE) * MYR_TILE;
        if (least * least >= h.best_squared) break;
        for (int32_t along = -ring; along < ring; along += MYR_SECTOR_SIDE) {
            hunt_in_sector(&h, (myr_tile){centre.x + along, centre.y - ring});
            hunt_in_sector(&h, (myr_tile){centre.x + ring, centre.y + along});
            hunt_in_sector(&h, (myr_tile){centre.x - along, centre.y + ring});
            hunt_in_sector(&h, (myr_tile){centre.x - ring, centre.y - along});
        }
    }
    return h.best;
}
