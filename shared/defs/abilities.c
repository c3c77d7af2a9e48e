// What follows from a kind's fields.
#include "shared/defs/defs.h"

uint32_t myr_kind_hits(const myr_kind *kind) {
    uint32_t hits = 0;
    for (uint32_t mount = 0; mount < kind->turret_count; mount++) hits |= kind->turrets[mount].hits;
    return hits;
}

bool myr_kind_can_hit(const myr_kind *kind, const myr_kind *target) {
    return myr_kind_hits(kind) & (myr_kind_flies(target) ? MYR_HITS_AIR : MYR_HITS_SURFACE);
}

bool myr_kind_crosses(const myr_kind *kind, myr_terrain terrain) {
    switch (kind->moves) {
    case MYR_OVER_LAND: return myr_terrain_is_passable(terrain);
    case MYR_OVER_LAND_AND_WATER: return terrain != MYR_WALL;
    case MYR_OVER_WATER: return terrain == MYR_WATER;
    default: return true;
    }
}

bool myr_kind_is_shipyard(const myr_kind *kind, const myr_defs *defs) {
    bool makes_boats = false;
    for (uint32_t product = 0; product < defs->count; product++) {
        if (!kind->makes[product]) continue;
        if (defs->kinds[product].moves != MYR_OVER_WATER) return false;
        makes_boats = true;
    }
    return makes_boats;
}
