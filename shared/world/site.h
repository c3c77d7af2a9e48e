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
    MYR_SITE_NO_SHORE,
} myr_site_status;

// The site whose centre is nearest to the point; so also that of a building which stands there.
myr_site myr_site_at(const myr_kind *kind, myr_point point);
// The site that an order to build at the point means: as above, but an extractor goes to its resource point.
myr_site myr_site_snap(const myr_map *map, const myr_kind *kind, myr_point point);
myr_point myr_site_centre(myr_site site);
myr_box myr_site_box(myr_site site);
// Whether fewer than `gap` tiles lie between them. With a gap of 0: whether they overlap.
bool myr_sites_are_near(myr_site a, myr_site b, int32_t gap);

// The tiles on which a boat of this kind may be launched from the site, if it fits there.
myr_site myr_site_launching_area(myr_site site, const myr_kind *boat);
// Whether a factory on the site could get that kind out. Only a boat asks for anything: water that it fits.
bool myr_site_can_launch(myr_site site, const myr_kind *product, const myr_map *map);

// Judges the ground, then the buildings given, all of which count as standing. Units never block a site.
myr_site_status myr_site_check(myr_site site, const myr_kind *kind, const myr_map *map, const myr_defs *defs,
                               const myr_building *buildings, uint32_t building_count);
// The player's finished extractor on this very site, if one of that kind would earn more; else NULL. The
// better one may be built there though the site is taken, and replaces it.
const myr_building *myr_site_upgrade(myr_site site, const myr_kind *kind, uint32_t player,
                                     const myr_defs *defs, const myr_building *buildings,
                                     uint32_t building_count);
// For the player to read, such as "An extractor needs a resource point".
const char *myr_site_status_text(myr_site_status verdict);
