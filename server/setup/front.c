// The workload `front`: two mixed armies in fog, on terrain, each sent to the other's rear.
#include "server/setup/builtin.h"

#include <math.h>

#include "server/setup/main_region.h"

enum {
    DEFAULT_UNITS = 1000,
    SQUAD_SIDE = 3, // in units, and in tiles
    SQUAD_SPACING_PX = 250,
    GAP_TILES = 9,   // between the armies
    PLOT_TILES = 24, // each has one feature, which stays clear of its edge, so that all the land is connected
};

// So many squads in 25 are of each kind.
static const struct {
    const char *kind;
    uint32_t squads;
} mix[] = {{"tank", 17}, {"scout", 4}, {"heavy", 2}, {"artillery", 2}};

// A lake, a hill, a marsh, or a ridge that lies across the way or along it.
static void add_feature(myr_map *map, uint32_t left, uint32_t top, myr_rng *rng) {
    static const struct {
        myr_terrain terrain;
        double width, height;
    } features[] = {
        {MYR_WATER, 1, 1}, {MYR_WALL, 0.8, 0.8}, {MYR_ROUGH, 1, 1}, {MYR_WALL, 0.2, 1}, {MYR_WALL, 1, 0.2}};
    uint32_t chosen = myr_rng_below(rng, MYR_COUNT_OF(features)),
             radius = 5 + myr_rng_below(rng, PLOT_TILES / 2 - 6);
    uint32_t play = PLOT_TILES - 2 * radius - 2;
    double middle_x = left + radius + 1 + myr_rng_below(rng, play),
           middle_y = top + radius + 1 + myr_rng_below(rng, play);
    for (uint32_t row = top; row < top + PLOT_TILES; row++) {
        for (uint32_t column = left; column < left + PLOT_TILES; column++) {
            double x = (column - middle_x) / features[chosen].width,
                   y = (row - middle_y) / features[chosen].height;
            if (x * x + y * y < radius * radius)
                map->tiles[(size_t)row * map->columns + column] = (uint8_t)features[chosen].terrain;
        }
    }
}

// The front is long and the armies are deep in the same proportion at any size.
static myr_map *generate_map(uint32_t units, myr_rng *rng) {
    uint32_t plots_down = (uint32_t)ceil(2.4 * sqrt(units) / PLOT_TILES),
             plots_across = plots_down * 2 / 5 + 3;
    myr_map *map = myr_map_create(plots_across * PLOT_TILES, plots_down * PLOT_TILES);
    for (uint32_t plot = 0; plot < plots_across * plots_down; plot++)
        add_feature(map, plot % plots_across * PLOT_TILES, plot / plots_across * PLOT_TILES, rng);
    return map;
}

static uint8_t pick_kind(myr_draft *draft) {
    uint32_t total = 0, chosen = 0;
    for (size_t i = 0; i < MYR_COUNT_OF(mix); i++) total += mix[i].squads;
    for (uint32_t left = myr_rng_below(&draft->rng, total); left >= mix[chosen].squads; chosen++)
        left -= mix[chosen].squads;
    return myr_draft_kind(draft, mix[chosen].kind);
}

static bool has_room_for_squad(const myr_main_region *region, int32_t column, int32_t row) {
    for (int32_t i = 0; i < SQUAD_SIDE * SQUAD_SIDE; i++)
        if (!myr_main_region_holds(region, myr_tile_centre(column + i % SQUAD_SIDE, row + i / SQUAD_SIDE)))
            return false;
    return true;
}

// Fills the map from its middle toward one side. `rear` gets the x of the last squad.
static bool place_army(myr_draft *draft, const myr_main_region *region, myr_placement unit, uint32_t count,
                       myr_fixed *rear, myr_error *error) {
    int32_t columns = draft->map->size.x / MYR_TILE, rows = draft->map->size.y / MYR_TILE,
            step = unit.player ? SQUAD_SIDE : -SQUAD_SIDE;
    int32_t column = (columns - SQUAD_SIDE) / 2 + step * (GAP_TILES + SQUAD_SIDE) / (2 * SQUAD_SIDE);
    for (; count && column >= 0 && column + SQUAD_SIDE <= columns; column += step) {
        for (int32_t row = 0; count && row + SQUAD_SIDE <= rows; row += SQUAD_SIDE) {
            if (!has_room_for_squad(region, column, row)) continue;
            myr_point corner = myr_tile_centre(column, row);
            unit.kind = pick_kind(draft);
            *rear = corner.x;
            for (int32_t i = 0; i < SQUAD_SIDE * SQUAD_SIDE && count; i++, count--) {
                unit.at = (myr_point){corner.x + i % SQUAD_SIDE * SQUAD_SPACING_PX * MYR_PX,
                                      corner.y + i / SQUAD_SIDE * SQUAD_SPACING_PX * MYR_PX};
                if (!myr_draft_place(draft, unit, error)) return false;
            }
        }
    }
    return !count || MYR_FAIL(error, "--units %u: the map %s has no room for so many", draft->options->units,
                              draft->map->name);
}

bool myr_populate_front(myr_draft *draft, myr_error *error) {
    uint32_t units = draft->options->units ? draft->options->units : DEFAULT_UNITS;
    if (!draft->map) myr_draft_use_map(draft, generate_map(units, &draft->rng));
    draft->scenario->fog = true;
    myr_main_region region;
    bool is_good = myr_main_region_find(&region, draft->map, error);
    myr_fixed rears[2] = {0};
    const uint32_t tags[] = {myr_draft_tag(draft, "a"), myr_draft_tag(draft, "b")};
    for (uint8_t player = 0; is_good && player < 2; player++) {
        myr_placement unit = {.player = player, .angle = player ? MYR_FULL_TURN / 2 : 0, .tag = tags[player]};
        is_good = place_army(draft, &region, unit, (units + !player) / 2, &rears[player], error);
    }
    for (uint32_t player = 0; player < 2; player++)
        myr_draft_add_order(
            draft, (myr_scenario_order){.order = {.verb = MYR_ATTACK_MOVE,
                                                  .selector = MYR_BY_TAG,
                                                  .subject = tags[player],
                                                  .point = {rears[!player], draft->map->size.y / 2}}});
    myr_main_region_free(&region);
    return is_good;
}
