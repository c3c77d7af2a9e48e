#include "shared/map/region.h"

#include <math.h>
#include <string.h>

#include "shared/base/memory.h"

const myr_region *myr_region_find(const myr_map *map, const char *name) {
    for (uint32_t i = 0; i < map->region_count; i++)
        if (strcmp(map->regions[i].name, name) == 0) return &map->regions[i];
    return NULL;
}

void myr_region_add(myr_map *map, const myr_region *region) {
    map->regions = myr_resize(map->regions, map->region_count + 1, sizeof *region);
    map->regions[map->region_count++] = *region;
}

myr_box myr_region_box(const myr_region *region) {
    myr_box box = {region->corners[0], region->corners[0]};
    for (const myr_point *at = region->corners; at < region->corners + region->corner_count; at++)
        box = (myr_box){{MYR_MIN(box.low.x, at->x), MYR_MIN(box.low.y, at->y)},
                        {MYR_MAX(box.high.x, at->x), MYR_MAX(box.high.y, at->y)}};
    return box;
}

myr_fixed myr_region_radius(const myr_region *region) {
    double twice_area = 0;
    myr_point from = region->corners[region->corner_count - 1];
    for (uint32_t i = 0; i < region->corner_count; from = region->corners[i++])
        twice_area += (double)from.x * region->corners[i].y - (double)region->corners[i].x * from.y;
    return myr_from_px(sqrt(fabs(twice_area) / (2 * M_PI)) / MYR_PX);
}

// Counts the sides that a ray to the right crosses.
bool myr_region_holds(const myr_region *region, myr_point point) {
    bool inside = false;
    myr_point from = region->corners[region->corner_count - 1];
    for (uint32_t i = 0; i < region->corner_count; from = region->corners[i++]) {
        myr_point to = region->corners[i];
        if ((from.y > point.y) == (to.y > point.y)) continue;
        int64_t side =
            (int64_t)(to.x - from.x) * (point.y - from.y) - (int64_t)(point.x - from.x) * (to.y - from.y);
        inside ^= to.y > from.y ? side > 0 : side < 0;
    }
    return inside;
}

myr_fixed myr_region_inner_radius(const myr_region *region) {
    if (!myr_region_holds(region, region->centre)) return 0;
    double least = INT32_MAX;
    myr_point from = region->corners[region->corner_count - 1];
    for (uint32_t i = 0; i < region->corner_count; from = region->corners[i++]) {
        myr_point to = region->corners[i];
        double x = region->centre.x - from.x, y = region->centre.y - from.y, dx = to.x - from.x,
               dy = to.y - from.y;
        double along = MYR_CLAMP((x * dx + y * dy) / (dx * dx + dy * dy + 1), 0, 1);
        least =
            MYR_MIN(least, sqrt((x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy)));
    }
    return (myr_fixed)MYR_MAX(least - MYR_PX, 0);
}
