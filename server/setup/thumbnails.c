#include "server/setup/thumbnails.h"

#include "server/sim/sim.h"
#include "shared/map/region.h"

typedef struct {
    myr_thumbnail *thumbnail;
    const myr_scenario *scenario;
    double scale; // of a pixel, in myr_fixed
} painter;

// The map lies in the middle.
static myr_point point_of(const painter *it, int32_t column, int32_t row) {
    myr_point size = it->scenario->map->size;
    return (myr_point){(myr_fixed)(size.x / 2.0 + (column + 0.5 - MYR_THUMBNAIL_WIDTH / 2.0) * it->scale),
                       (myr_fixed)(size.y / 2.0 + (row + 0.5 - MYR_THUMBNAIL_HEIGHT / 2.0) * it->scale)};
}

static uint8_t ground_at(const painter *it, myr_point at, const myr_objectives *objectives) {
    const myr_map *map = it->scenario->map;
    // The sea round an island goes on to the picture's edge.
    if (!myr_point_is_within(at, map->size))
        return myr_map_tile(map, 0, 0) == MYR_WATER ? MYR_SHOWS_TERRAIN + MYR_WATER : MYR_SHOWS_NOTHING;
    myr_terrain terrain = myr_map_terrain_at(map, at);
    MYR_FOR_OBJECTIVES(objective, objectives) {
        const myr_region *region = myr_objective_region(objective, map);
        if (region && objective->holder != MYR_NOBODY && myr_terrain_is_passable(terrain) &&
            myr_region_holds(region, at))
            return (uint8_t)(MYR_SHOWS_HOLDER + objective->holder);
    }
    return (uint8_t)(MYR_SHOWS_TERRAIN + terrain);
}

static void paint_ground(const painter *it, const myr_objectives *objectives) {
    for (int32_t row = 0; row < MYR_THUMBNAIL_HEIGHT; row++)
        for (int32_t column = 0; column < MYR_THUMBNAIL_WIDTH; column++)
            it->thumbnail->pixels[row][column] = ground_at(it, point_of(it, column, row), objectives);
}

static void paint_unit(const painter *it, myr_point at, uint32_t kind, uint32_t player) {
    myr_point corner = point_of(it, 0, 0);
    int32_t column = (int32_t)((at.x - (double)corner.x) / it->scale + 0.5),
            row = (int32_t)((at.y - (double)corner.y) / it->scale + 0.5);
    int32_t reach = it->scenario->defs->kinds[kind].components & MYR_VITAL ? 2 : 0;
    for (int32_t y = MYR_MAX(row - reach, 0); y <= MYR_MIN(row + reach, MYR_THUMBNAIL_HEIGHT - 1); y++)
        for (int32_t x = MYR_MAX(column - reach, 0); x <= MYR_MIN(column + reach, MYR_THUMBNAIL_WIDTH - 1);
             x++)
            it->thumbnail->pixels[y][x] = (uint8_t)(MYR_SHOWS_UNITS + player);
}

static void paint_scripted(const painter *it) {
    myr_sim *sim = myr_sim_create(it->scenario, &(myr_sim_config){0});
    const myr_frame *frame = myr_sim_frame(sim);
    const myr_units *units = &frame->units;
    paint_ground(it, &frame->objectives);
    for (uint32_t row = 0; row < units->count; row++)
        paint_unit(it, myr_unit_at(units, row), myr_flags_kind(units->flags[row]),
                   myr_flags_player(units->flags[row]));
    myr_sim_destroy(sim);
}

void myr_thumbnail_paint(myr_thumbnail *thumbnail, const myr_scenario *scenario) {
    myr_point size = scenario->map->size;
    painter it = {thumbnail, scenario,
                  MYR_MAX((double)size.x / MYR_THUMBNAIL_WIDTH, (double)size.y / MYR_THUMBNAIL_HEIGHT)};
    thumbnail->exists = true;
    if (scenario->mode == MYR_SCRIPTED) {
        paint_scripted(&it);
        return;
    }
    paint_ground(&it, &(myr_objectives){0});
    for (const myr_placement *unit = scenario->placements;
         unit < scenario->placements + scenario->placement_count; unit++)
        if (scenario->seats[unit->player].taken) paint_unit(&it, unit->at, unit->kind, unit->player);
}
