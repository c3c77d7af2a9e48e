#include "server/sim/pathfinding/chart.h"

#include <stdlib.h>
#include <string.h>

#include "server/sim/pathfinding/areas.h"
#include "shared/base/memory.h"

enum { NARROW_OPENING_TILES = 4, LAST = MYR_SECTOR_SIDE - 1 };

myr_tile myr_step_through(myr_tile tile, uint32_t side) {
    static const myr_tile outward[MYR_SIDES] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    return (myr_tile){tile.x + outward[side].x, tile.y + outward[side].y};
}

static uint32_t spot_on_side(uint32_t side, uint32_t along) {
    static const uint8_t first[MYR_SIDES] = {0, LAST, LAST * MYR_SECTOR_SIDE, 0};
    return first[side] + along * (side % 2 ? MYR_SECTOR_SIDE : 1);
}

// What it costs to leave the sector at that place; 0 if there is no way out.
static int32_t crossing_cost(const myr_ground *ground, myr_tile corner, uint32_t side, uint32_t along) {
    myr_tile inside = myr_tile_of_spot(corner, spot_on_side(side, along));
    int32_t here = myr_ground_weight(ground, inside);
    int32_t there = myr_ground_weight(ground, myr_step_through(inside, side));
    return here && there ? myr_step_cost(here, there, false) : 0;
}

static void add_door(myr_sector *sector, uint32_t side, const int32_t *crossing, uint32_t along,
                     uint32_t first, uint32_t end) {
    // The door slides to the nearest of the cheapest crossings, so that a road through rough ground has one.
    uint32_t best = along;
    for (uint32_t i = first; i < end; i++) {
        bool nearer = abs((int)i - (int)along) < abs((int)best - (int)along);
        if (crossing[i] < crossing[best] || (crossing[i] == crossing[best] && nearer)) best = i;
    }
    sector->doors[sector->door_count].spot = (uint8_t)spot_on_side(side, best);
    sector->doors[sector->door_count++].side = (uint8_t)side;
}

// A narrow opening gets one door, and a wide one a door in each half. Both sectors come to the same doors.
static void place_doors(myr_sector *sector, const myr_ground *ground, myr_tile corner, uint32_t side) {
    int32_t crossing[MYR_SECTOR_SIDE + 1] = {0};
    for (uint32_t along = 0; along < MYR_SECTOR_SIDE; along++)
        crossing[along] = crossing_cost(ground, corner, side, along);
    for (uint32_t first = 0, end = 0; end <= MYR_SECTOR_SIDE; end++) {
        if (crossing[end]) continue;
        uint32_t width = end - first, middle = first + width / 2, inset = (width - 1) / 4;
        if (width > NARROW_OPENING_TILES) {
            add_door(sector, side, crossing, first + inset, first, middle);
            add_door(sector, side, crossing, end - 1 - inset, middle, end);
        } else if (width > 0) {
            add_door(sector, side, crossing, middle, first, end);
        }
        first = end + 1;
    }
    sector->first_door[side + 1] = sector->door_count;
}

static void paint_region(myr_sector *sector, bool *unpainted, uint32_t seed) {
    uint8_t queue[MYR_SECTOR_TILES] = {(uint8_t)seed};
    unpainted[seed] = false;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        uint32_t spot = queue[next], x = spot % MYR_SECTOR_SIDE, y = spot / MYR_SECTOR_SIDE;
        sector->region[spot] = sector->region_count;
        const uint32_t beside[] = {spot - (x > 0), spot + (x < LAST), y > 0 ? spot - MYR_SECTOR_SIDE : spot,
                                   y < LAST ? spot + MYR_SECTOR_SIDE : spot};
        for (size_t i = 0; i < MYR_COUNT_OF(beside); i++) {
            if (unpainted[beside[i]]) queue[count++] = (uint8_t)beside[i];
            unpainted[beside[i]] = false;
        }
    }
    sector->region_count++;
}

static void find_regions(myr_sector *sector, const myr_ground *ground, myr_tile corner) {
    bool unpainted[MYR_SECTOR_TILES];
    for (uint32_t spot = 0; spot < MYR_SECTOR_TILES; spot++)
        unpainted[spot] = myr_ground_is_free(ground, myr_tile_of_spot(corner, spot));
    memset(sector->region, MYR_NO_REGION, sizeof sector->region);
    for (uint32_t spot = 0; spot < MYR_SECTOR_TILES; spot++)
        if (unpainted[spot]) paint_region(sector, unpainted, spot);
}

static void lay_out(myr_chart *chart, myr_sector *sector, const myr_ground *ground, myr_tile corner) {
    for (uint32_t i = 0; i < MYR_SECTOR_FLOODS && sector->floods[i]; i++)
        chart->spare_floods[chart->spare_count++] = sector->floods[i];
    *sector = (myr_sector){0};
    for (uint32_t side = 0; side < MYR_SIDES; side++) place_doors(sector, ground, corner, side);
    find_regions(sector, ground, corner);
    for (uint32_t first = 0; first < sector->door_count; first += MYR_FLOOD_SOURCES) {
        uint8_t spots[MYR_FLOOD_SOURCES];
        uint32_t count = MYR_MIN(sector->door_count - first, (uint32_t)MYR_FLOOD_SOURCES);
        for (uint32_t i = 0; i < count; i++) spots[i] = sector->doors[first + i].spot;
        myr_flood *flood = chart->spare_count ? chart->spare_floods[--chart->spare_count]
                                              : &chart->floods[chart->flood_count++];
        myr_flood_fill(flood, ground, corner, spots, count);
        sector->floods[first / MYR_FLOOD_SOURCES] = flood;
    }
}

static void lay_out_open_sector(myr_chart *chart) {
    enum { SIDE = 3 * MYR_SECTOR_SIDE };
    uint8_t tiles[SIDE * SIDE] = {MYR_OPEN};
    const myr_ground open = {.columns = SIDE, .rows = SIDE, .tiles = tiles};
    lay_out(chart, &chart->layouts[chart->layout_count++], &open,
            (myr_tile){MYR_SECTOR_SIDE, MYR_SECTOR_SIDE});
}

static bool is_open_all_round(const myr_ground *ground, uint32_t sector) {
    if (ground->clutter[sector]) return false;
    myr_tile corner = myr_sector_corner(ground, sector);
    myr_tile low = {corner.x - 1, corner.y - 1},
             high = {corner.x + MYR_SECTOR_SIDE, corner.y + MYR_SECTOR_SIDE};
    if (!myr_ground_holds(ground, low) || !myr_ground_holds(ground, high)) return false;
    for (uint32_t side = 0; side < MYR_SIDES && ground->cluttered; side++)
        for (uint32_t along = 0; along < MYR_SECTOR_SIDE; along++)
            if (crossing_cost(ground, corner, side, along) != MYR_STRAIGHT_COST) return false;
    return true;
}

static void chart_sector(myr_chart *chart, uint32_t sector) {
    if (chart->layout_of[sector] == 0) {
        if (is_open_all_round(&chart->ground, sector)) return;
        chart->layout_of[sector] = chart->layout_count++;
    }
    lay_out(chart, &chart->layouts[chart->layout_of[sector]], &chart->ground,
            myr_sector_corner(&chart->ground, sector));
}

void myr_chart_init(myr_chart *chart, const myr_map *map) {
    *chart = (myr_chart){0};
    myr_ground_init(&chart->ground, map);
    size_t sectors = myr_sector_count(&chart->ground);
    chart->layouts = MYR_RESERVE(myr_sector, sectors + 1);
    chart->layout_of = MYR_NEW_ARRAY(uint32_t, sectors);
    chart->floods = MYR_RESERVE(myr_flood, sectors * MYR_SECTOR_FLOODS + 1);
    chart->spare_floods = MYR_RESERVE(myr_flood *, sectors * MYR_SECTOR_FLOODS);
    chart->area_parent = MYR_RESERVE(uint32_t, sectors * MYR_SECTOR_TILES / 2);
    chart->damaged = MYR_NEW_ARRAY(uint32_t, sectors);
    chart->is_damaged = MYR_NEW_ARRAY(bool, sectors);
    lay_out_open_sector(chart);
    for (uint32_t sector = 0; sector < sectors; sector++) chart_sector(chart, sector);
    if (chart->ground.cluttered) myr_areas_label(chart);
}

void myr_chart_free(myr_chart *chart) {
    myr_ground_free(&chart->ground);
    myr_release(chart->layouts);
    free(chart->layout_of);
    myr_release(chart->floods);
    myr_release((void *)chart->spare_floods);
    myr_release(chart->area_parent);
    free(chart->damaged);
    free(chart->is_damaged);
}

void myr_chart_damage(myr_chart *chart, uint32_t sector) {
    if (!chart->is_damaged[sector]) chart->damaged[chart->damaged_count++] = sector;
    chart->is_damaged[sector] = true;
}

void myr_chart_repair(myr_chart *chart) {
    if (chart->damaged_count == 0) return;
    while (chart->damaged_count > 0) {
        uint32_t sector = chart->damaged[--chart->damaged_count];
        chart->is_damaged[sector] = false;
        chart_sector(chart, sector);
    }
    myr_areas_label(chart);
}
