// Where a building may stand: one rule for the simulation, the bots and the window's placement ghost.
#pragma once

#include "shared/defs/defs.h"
#include "shared/map/map.h"
#include "shared/world/economy.h"

#define MYR_EXTRACTOR_SNAP_PX 768 // an extractor placed this near a resource point moves onto it

// The square of tiles under a building.
typedef struct {
    int32_t column, row; // of its top left tile, which may lie off the map
    int32_t side;
} myr_site;

typedef enum {
    MYR_SITE_FREE,
    MYR_SITE_OFF_MAP,
    MYR_SITE_BAD_GROUND,
    MYR_SITE_NO_RESOURCE,
    MYR_SITE_TAKEN,
} myr_site_status;

// The site whose centre is nearest to the point; so also that of a building which stands there.
myr_site myr_site_at(const myr_kind *kind, myr_point point);
// The site that an order to build at the point means: as above, but an extractor goes to its resource point.
myr_site myr_site_snap(const myr_map *map, const myr_kind *kind, myr_point point);
myr_point myr_site_centre(myr_site site);
myr_box myr_site_box(myr_site site);
// Whether fewer than `gap` tiles lie between them. With a gap of 0: whether they overlap.
bool myr_sites_are_near(myr_site a, myr_site b, int32_t gap);

// Judges the ground, then the buildings given, all of which count as standing. Units never block a site.
myr_site_status myr_site_check(myr_site site, const myr_kind *kind, const myr_map *map, const myr_defs *defs,
                               const myr_building *buildings, uint32_t building_count);
// For the player to read, such as "An extractor needs a resource point".
const char *myr_site_status_text(myr_site_status verdict);
