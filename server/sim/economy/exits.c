#include "server/sim/economy/exits.h"

#include "server/sim/movement/free_spots.h"
#include "server/sim/world/population.h"
#include "server/sim/world/site_access.h"

enum {
    SQUAD_COLUMNS = 5,
    SQUAD_GAP_PX = 24,
    DEFAULT_RALLY_PX = 1100,
    DIRECTIONS = 8,
    EXIT_AREA_PX = 800,
    CROWDED_SHARE = 6, // one part in so many of the ground before an exit
    LARGEST_YARD_TILES = 256,
};

static const double HALF_DIAGONAL = 0.71; // of a square with a side of one

static myr_point offset(const myr_map *map, myr_point from, myr_angle angle, double ahead_px,
                        double aside_px) {
    myr_point ahead = myr_advance(from, angle, myr_from_px(ahead_px));
    return myr_point_within(myr_advance(ahead, (myr_angle)(angle + MYR_FULL_TURN / 4), myr_from_px(aside_px)),
                            map->size);
}

// 0, 1, -1, 2, -2 and so on.
static int from_middle(uint32_t index) {
    return index % 2 ? (int)(index + 1) / 2 : -(int)index / 2;
}

static const myr_cost_grid *ground_for(const myr_sim *sim, myr_placement unit) {
    return &myr_ground_of_kind(sim, unit.kind)->grid;
}

// Whether units fill a good part of the ground where a squad would appear.
static bool is_crowded(const myr_sim *sim, myr_placement exit_point) {
    const myr_units *units = &sim->frame.units;
    myr_point middle = offset(sim->frame.map, exit_point.at, exit_point.angle, EXIT_AREA_PX / 4.0, 0);
    myr_box exit_area = myr_box_around(middle, EXIT_AREA_PX / 2 * MYR_PX);
    // Units have moved since the grid was made.
    myr_box around = myr_box_around(middle, EXIT_AREA_PX / 2 * MYR_PX + MYR_TILE);
    int64_t room = EXIT_AREA_PX * EXIT_AREA_PX / CROWDED_SHARE;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, around); room > 0 && myr_grid_next(&walk);) {
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            const myr_kind *kind = myr_kind_of(sim, row);
            int64_t side = (int64_t)(2 * kind->radius);
            if (kind->components & MYR_MOBILE &&
                sim->tables.flies[exit_point.kind] == -myr_kind_flies(kind) &&
                myr_box_holds(exit_area, myr_unit_at(units, row)))
                room -= side * side;
        }
    }
    return room <= 0;
}

// From the worst to the best.
typedef enum { INTO_YARD, INTO_THE_OPEN, TO_RALLY_POINT } exit_merit;

typedef struct {
    myr_sim *sim;
    const myr_portal_graph *known;
    uint32_t rally_component;
    uint32_t count;
    myr_placement exits[DIRECTIONS + MYR_MOST_TILES_BESIDE]; // the best so far, in the order of preference
    exit_merit merit;
} exit_list;

static exit_merit merit_of(const exit_list *list, myr_point at) {
    if (myr_component_of(list->known, myr_tile_at(at)) == list->rally_component) return TO_RALLY_POINT;
    if (list->merit == TO_RALLY_POINT) return INTO_YARD;
    myr_point spots[LARGEST_YARD_TILES];
    spots[0] = myr_centre_of(myr_tile_at(at));
    return myr_find_free_spots(list->sim, &list->known->grid, MYR_TILE, spots, LARGEST_YARD_TILES)
               ? INTO_THE_OPEN
               : INTO_YARD;
}

static void consider(exit_list *list, myr_placement exit_point) {
    exit_merit merit = merit_of(list, exit_point.at);
    if (merit < list->merit) return;
    if (merit > list->merit) list->count = 0;
    list->merit = merit;
    if (list->count < MYR_COUNT_OF(list->exits)) list->exits[list->count++] = exit_point;
}

static myr_angle angle_between(myr_point from, myr_point to) {
    return myr_angle_of((float)(to.x - from.x), (float)(to.y - from.y));
}

// The way out faces the rally point, or else the middle of the map; if that is blocked, the next way round.
static void list_exits(exit_list *list, const myr_building *factory, myr_point toward) {
    const myr_frame *frame = &list->sim->frame;
    myr_site site = myr_site_at(&frame->defs->kinds[factory->kind], factory->at);
    myr_placement tried = {.kind = factory->queue[0], .player = factory->player};
    const myr_cost_grid *ground = ground_for(list->sim, tried);
    double ahead_px = site.side * MYR_TILE_PX * HALF_DIAGONAL + frame->defs->kinds[tried.kind].radius;
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        tried.angle =
            (myr_angle)(angle_between(factory->at, toward) + from_middle(i) * (MYR_FULL_TURN / DIRECTIONS));
        tried.at = offset(frame->map, factory->at, tried.angle, ahead_px, 0);
        if (myr_cost_grid_is_free(ground, myr_tile_at(tried.at)) &&
            myr_site_way_is_open(ground, site, factory->at, tried.at))
            consider(list, tried);
    }
    if (list->merit == TO_RALLY_POINT) return;
    // A narrow lane may lie between those directions.
    myr_tile beside[MYR_MOST_TILES_BESIDE];
    for (uint32_t i = 0, count = myr_tiles_beside_site(ground, site, beside); i < count; i++) {
        tried.at = myr_point_within(myr_centre_of(beside[i]), frame->map->size);
        tried.angle = angle_between(factory->at, tried.at);
        consider(list, tried);
    }
}

// Boats are launched on any water beside the factory that they fit, first on that nearest to the rally point.
static void list_launches(exit_list *list, const myr_building *factory, myr_point toward) {
    const myr_defs *defs = list->sim->frame.defs;
    myr_placement tried = {.kind = factory->queue[0], .player = factory->player};
    myr_site area = myr_site_launching_area(myr_site_at(&defs->kinds[factory->kind], factory->at),
                                            &defs->kinds[tried.kind]);
    for (myr_tile tile = {area.column, area.row}; tile.y < area.row + area.side; tile.y++) {
        for (tile.x = area.column; tile.x < area.column + area.side; tile.x++) {
            if (!myr_cost_grid_is_free(&list->known->grid, tile)) continue;
            tried.at = myr_centre_of(tile);
            tried.angle = angle_between(factory->at, tried.at);
            consider(list, tried);
        }
    }
    for (myr_placement *it = list->exits + 1; it < list->exits + list->count; it++) {
        if (myr_distance_squared(it->at, toward) >= myr_distance_squared(list->exits[0].at, toward)) continue;
        tried = *it;
        *it = list->exits[0];
        list->exits[0] = tried;
    }
}

bool myr_find_exit(myr_sim *sim, const myr_building *factory, myr_placement *exit_point) {
    myr_point size = sim->frame.map->size,
              toward = factory->rally_count ? factory->rallies[0] : (myr_point){size.x / 2, size.y / 2};
    uint32_t kind = factory->queue[0];
    bool is_boat = sim->frame.defs->kinds[kind].moves == MYR_OVER_WATER;
    myr_wake_classes_of(sim, kind);
    myr_routes_repair(sim->routes); // for the buildings that came and went in this tick
    uint32_t movement_class =
        is_boat ? sim->tables.movement_class[kind] : (uint32_t)sim->tables.wall_class[kind];
    exit_list list = {
        .sim = sim,
        .known = myr_routes_layer(
            sim->routes, myr_layer_for(movement_class, sim->frame.players[factory->player].team, false))};
    list.rally_component = myr_component_of(list.known, myr_tile_at(myr_nearest_free(list.known, toward)));
    (is_boat ? list_launches : list_exits)(&list, factory, toward);
    for (uint32_t i = 0; i < list.count; i++) {
        *exit_point = list.exits[i];
        if (!is_crowded(sim, *exit_point)) return true;
    }
    return false;
}

myr_placement myr_place_in_squad(const myr_sim *sim, myr_placement exit_point, uint32_t *places_tried) {
    const myr_cost_grid *ground = ground_for(sim, exit_point);
    double spacing_px = 2 * sim->frame.defs->kinds[exit_point.kind].radius + SQUAD_GAP_PX;
    while (*places_tried < MYR_MAX_SQUAD) {
        uint32_t rank = *places_tried / SQUAD_COLUMNS, file = *places_tried % SQUAD_COLUMNS;
        ++*places_tried;
        myr_point at = offset(sim->frame.map, exit_point.at, exit_point.angle, rank * spacing_px,
                              from_middle(file) * spacing_px);
        if (!myr_line_is_clear(ground, exit_point.at, at) || !myr_cost_grid_is_free(ground, myr_tile_at(at)))
            continue;
        exit_point.at = at;
        break;
    }
    return exit_point;
}

myr_point myr_default_rally(const myr_sim *sim, myr_placement exit_point) {
    return offset(sim->frame.map, exit_point.at, exit_point.angle, DEFAULT_RALLY_PX, 0);
}
