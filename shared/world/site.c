#include "shared/world/site.h"

myr_site myr_site_at(const myr_kind *kind, myr_point point) {
    int32_t side = (int32_t)kind->footprint;
    int64_t to_first_tile = (int64_t)(side - 1) * (MYR_TILE / 2);
    return (myr_site){.column = (int32_t)((point.x - to_first_tile) >> MYR_TILE_SHIFT),
                      .row = (int32_t)((point.y - to_first_tile) >> MYR_TILE_SHIFT),
                      .side = side};
}

static myr_point nearest_resource_or_same(const myr_map *map, myr_point point) {
    int64_t reach = (int64_t)MYR_EXTRACTOR_SNAP_PX * MYR_PX, least = reach * reach;
    myr_point nearest = point;
    for (uint32_t i = 0; i < map->resource_count; i++) {
        int64_t distance = myr_distance_squared(point, map->resources[i]);
        if (distance >= least) continue;
        least = distance;
        nearest = map->resources[i];
    }
    return nearest;
}

myr_site myr_site_snap(const myr_map *map, const myr_kind *kind, myr_point point) {
    return myr_site_at(kind, kind->components & MYR_EXTRACTOR ? nearest_resource_or_same(map, point) : point);
}

myr_point myr_site_centre(myr_site site) {
    myr_fixed half = site.side * (MYR_TILE / 2);
    return (myr_point){site.column * MYR_TILE + half, site.row * MYR_TILE + half};
}

myr_box myr_site_box(myr_site site) {
    myr_point low = {site.column * MYR_TILE, site.row * MYR_TILE};
    myr_fixed across = site.side * MYR_TILE - 1;
    return (myr_box){low, {low.x + across, low.y + across}};
}

bool myr_sites_are_near(myr_site a, myr_site b, int32_t gap) {
    return a.column < b.column + b.side + gap && b.column < a.column + a.side + gap &&
           a.row < b.row + b.side + gap && b.row < a.row + a.side + gap;
}

static bool lies_on_map(myr_site site, const myr_map *map) {
    return site.column >= 0 && site.row >= 0 && site.column + site.side <= map->size.x >> MYR_TILE_SHIFT &&
           site.row + site.side <= map->size.y >> MYR_TILE_SHIFT;
}

static bool ground_is_passable(myr_site site, const myr_map *map) {
    for (int32_t row = site.row; row < site.row + site.side; row++)
        for (int32_t column = site.column; column < site.column + site.side; column++)
            if (!myr_terrain_is_passable(myr_map_tile(map, column, row))) return false;
    return true;
}

static bool covers_resource(myr_site site, const myr_map *map) {
    myr_box box = myr_site_box(site);
    for (uint32_t i = 0; i < map->resource_count; i++)
        if (myr_box_holds(box, map->resources[i])) return true;
    return false;
}

myr_site myr_site_launching_area(myr_site site, const myr_kind *boat) {
    int32_t margin = (int32_t)boat->clearance / 2 + 1;
    return (myr_site){site.column - margin, site.row - margin, site.side + 2 * margin};
}

static bool is_all_water(myr_site square, const myr_map *map) {
    for (int32_t row = square.row; row < square.row + square.side; row++)
        for (int32_t column = square.column; column < square.column + square.side; column++)
            if (myr_map_tile(map, column, row) != MYR_WATER) return false;
    return true;
}

bool myr_site_can_launch(myr_site site, const myr_kind *product, const myr_map *map) {
    if (product->moves != MYR_OVER_WATER) return true;
    myr_site area = myr_site_launching_area(site, product);
    int32_t side = (int32_t)product->clearance, before = (side - 1) / 2;
    for (int32_t row = area.row; row < area.row + area.side; row++)
        for (int32_t column = area.column; column < area.column + area.side; column++)
            if (is_all_water((myr_site){column - before, row - before, side}, map)) return true;
    return false;
}

static bool can_launch_any(myr_site site, const myr_kind *factory, const myr_map *map, const myr_defs *defs) {
    for (uint32_t product = 0; product < defs->count; product++)
        if (factory->makes[product] && myr_site_can_launch(site, &defs->kinds[product], map)) return true;
    return false;
}

myr_site_status myr_site_check(myr_site site, const myr_kind *kind, const myr_map *map, const myr_defs *defs,
                               const myr_building *buildings, uint32_t building_count) {
    if (!lies_on_map(site, map)) return MYR_SITE_OFF_MAP;
    if (!ground_is_passable(site, map)) return MYR_SITE_BAD_GROUND;
    if (kind->components & MYR_EXTRACTOR && !covers_resource(site, map)) return MYR_SITE_NO_RESOURCE;
    if (myr_kind_is_shipyard(kind, defs) && !can_launch_any(site, kind, map, defs)) return MYR_SITE_NO_SHORE;
    for (uint32_t i = 0; i < building_count; i++) {
        myr_site other = myr_site_at(&defs->kinds[buildings[i].kind], buildings[i].at);
        if (myr_sites_are_near(site, other, 0)) return MYR_SITE_TAKEN;
    }
    return MYR_SITE_FREE;
}

const myr_building *myr_site_upgrade(myr_site site, const myr_kind *kind, uint32_t player,
                                     const myr_defs *defs, const myr_building *buildings,
                                     uint32_t building_count) {
    for (uint32_t i = 0; kind->components & MYR_EXTRACTOR && i < building_count; i++) {
        const myr_building *old = &buildings[i];
        const myr_kind *old_kind = &defs->kinds[old->kind];
        if (old->player == player && old->standing && old->finished &&
            !myr_distance_squared(old->at, myr_site_centre(site)) &&
            (old_kind->components & (MYR_EXTRACTOR | MYR_VITAL)) == MYR_EXTRACTOR &&
            old_kind->footprint == kind->footprint && old_kind->income < kind->income)
            return old;
    }
    return NULL;
}

const char *myr_site_status_text(myr_site_status verdict) {
    static const char *const texts[] = {
        [MYR_SITE_FREE] = "The site is free",
        [MYR_SITE_OFF_MAP] = "The site reaches off the map",
        [MYR_SITE_BAD_GROUND] = "Water or a wall is in the way",
        [MYR_SITE_NO_RESOURCE] = "An extractor needs a resource point",
        [MYR_SITE_TAKEN] = "Another building is in the way",
        [MYR_SITE_NO_SHORE] = "It must stand at a shore, to launch its boats",
    };
    return texts[verdict];
}
