#include "server/setup/generator/generate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/setup/generator/drive.h"
#include "server/setup/generator/layout.h"
#include "server/setup/generator/terrain.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"

enum { LEAST_SIZE = 96, SIZE_PER_PLAYER = 20, LEAST_PASS = 4, MOST_DRAFTS = 64 };
enum { GRAIN_TILES = 14 }; // the size of hills and lakes, which grows more slowly than the passes do
enum { ARMY_PASS = 24, WIDEST_CRACK = 16 }; // in tiles: a map with such passes is meant for large armies
enum { RELIEF, FLOOD, SCRUB };

// How much likelier each is than on a mixed map.
static const struct {
    double obstacle, water, rough;
} styles[MYR_MAP_STYLES] = {
    [MYR_ISLANDS] = {.obstacle = 0.55, .water = 4, .rough = -0.3},
    [MYR_CANYONS] = {.obstacle = 0.6, .water = -4, .rough = -0.5},
    [MYR_PLAINS] = {.obstacle = -0.62, .water = -0.3, .rough = -0.2},
    [MYR_MARSH] = {.obstacle = -0.45, .water = 4, .rough = 0.9},
};

typedef struct {
    myr_map_options options;
    myr_layout layout;
    myr_layout_point turns[MYR_MAX_PLAYERS]; // from the first player's share to each one's
    myr_map *map;
} generator;

// A site as two neighbouring players see it. Fading from one's noise to the other's leaves no seam.
typedef struct {
    myr_layout_point mine, theirs;
    double share;
} folded;

static folded fold(const generator *g, myr_layout_point site) {
    uint32_t players = g->options.players;
    double wedges = (carg(site * conj(g->layout.start)) / (2 * M_PI) + 1) * players;
    uint32_t player = (uint32_t)wedges;
    return (folded){site * conj(g->turns[player % players]), site * conj(g->turns[(player + 1) % players]),
                    wedges - player};
}

static double shared_noise(const generator *g, folded site, uint64_t layer, double wavelength) {
    uint64_t seed = myr_mix(g->options.seed) + layer;
    double weight = myr_blend(0, 1, site.share);
    return (myr_noise(seed, site.mine, wavelength) * (1 - weight) +
            myr_noise(seed, site.theirs, wavelength) * weight) /
           hypot(weight, 1 - weight);
}

static myr_terrain terrain_at(const generator *g, myr_layout_point site) {
    double pass = g->options.pass_tiles, grain = sqrt(GRAIN_TILES * pass), half = g->options.size_tiles / 2.0;
    folded f = fold(g, site);
    double clearance =
        MYR_MIN(myr_layout_clearance(&g->layout, f.mine), myr_layout_clearance(&g->layout, f.theirs));
    if (clearance <= 0) return MYR_OPEN;
    double relief = shared_noise(g, f, RELIEF, 1.1 * grain);
    if (g->options.style == MYR_CAUSEWAY) {
        if (clearance > 2 + 3.5 * relief) return MYR_WATER;
        return clearance > 2 ? MYR_ROUGH : MYR_OPEN;
    }
    double inland = half - (myr_layout_is_square(&g->options) ? MYR_MAX(fabs(creal(site)), fabs(cimag(site)))
                                                              : cabs(site));
    double coast = inland / grain - 0.25 - 0.3 * relief;
    if (coast < 0 || inland < 1) return MYR_WATER;

    // Obstacles grow likelier away from the clearings, and rough ground fringes them.
    double obstacle =
        MYR_MIN(2.2 * clearance / grain - 0.55, 0.3) + 0.75 * relief + styles[g->options.style].obstacle;
    if (obstacle > 0) {
        double flood =
            shared_noise(g, f, FLOOD, 2.2 * grain) + MYR_MAX(0.4 - coast, 0) + styles[g->options.style].water;
        if (fabs(flood - 0.1) > 0.05) return flood > 0.1 ? MYR_WATER : MYR_WALL;
        return MYR_ROUGH;
    }
    double scrub = obstacle + 0.8 * shared_noise(g, f, SCRUB, 0.8 * grain) + styles[g->options.style].rough;
    return scrub > -0.15 ? MYR_ROUGH : MYR_OPEN;
}

// Half and quarter turns map tiles onto tiles, so those parts are copied, and are exactly equal.
static void paint_terrain(const generator *g) {
    uint32_t size = g->options.size_tiles, players = g->options.players, last = size - 1,
             half = (size + 1) / 2;
    uint8_t *tiles = g->map->tiles;
    for (uint32_t y = 0; y < (players % 2 ? size : half); y++) {
        for (uint32_t x = 0; x < (players % 4 ? size : half); x++) {
            uint8_t terrain = terrain_at(g, x + 0.5 - size / 2.0 + I * (y + 0.5 - size / 2.0));
            tiles[y * size + x] = terrain;
            if (players % 2 == 0) tiles[(last - y) * size + last - x] = terrain;
            if (players % 4 == 0) tiles[x * size + last - y] = tiles[(last - x) * size + y] = terrain;
        }
    }
}

// Each tile takes the greatest or the least terrain round it. Diagonals count every other time, so that
// shapes grow as octagons.
static void spread(const uint8_t *from, uint8_t *to, int32_t size, bool greatest, bool diagonals) {
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++) {
            uint8_t best = from[y * size + x];
            for (int32_t row = MYR_MAX(y - 1, 0); row <= MYR_MIN(y + 1, size - 1); row++)
                for (int32_t column = MYR_MAX(x - 1, 0); column <= MYR_MIN(x + 1, size - 1); column++)
                    if ((diagonals || row == y || column == x) &&
                        (from[row * size + column] > best) == greatest)
                        best = from[row * size + column];
            to[y * size + x] = best;
        }
    }
}

// A crack that cuts a corner would draw an army away from its pass, to queue there. So obstacles grow by the
// radius and shrink again, which leaves every narrower way closed.
static void close_cracks(myr_map *map, uint32_t radius) {
    size_t count = (size_t)map->columns * map->rows;
    uint8_t *closed = MYR_NEW_ARRAY(uint8_t, count), *spare = MYR_NEW_ARRAY(uint8_t, count);
    memcpy(closed, map->tiles, count);
    for (uint32_t step = 0; step < 2 * radius; step++) {
        spread(closed, spare, (int32_t)map->columns, step < radius, step % radius % 2);
        memcpy(closed, spare, count);
    }
    for (size_t i = 0; i < count; i++)
        if (myr_terrain_is_passable(map->tiles[i]) && !myr_terrain_is_passable(closed[i]))
            map->tiles[i] = closed[i];
    free(closed);
    free(spare);
}

// Buildings have even sides, so places lie on the corners of tiles.
static myr_point place_for(const generator *g, myr_layout_point site, uint32_t player) {
    myr_layout_point turned = (round(creal(site)) + I * round(cimag(site))) * g->turns[player];
    myr_fixed half = (myr_fixed)g->options.size_tiles / 2;
    return (myr_point){(half + (myr_fixed)lround(creal(turned))) * MYR_TILE,
                       (half + (myr_fixed)lround(cimag(turned))) * MYR_TILE};
}

// Two players on a map for four face each other. On larger maps they are neighbours, and so meet soon.
static uint32_t share_of_seat(uint32_t seat, uint32_t players) {
    return players == 4 ? seat % 2 * 2 + seat / 2 : seat;
}

static void mark_places(const generator *g) {
    myr_map *map = g->map;
    map->start_count = g->options.players;
    map->resources = MYR_NEW_ARRAY(myr_point, (size_t)map->start_count * g->layout.resource_count);
    for (uint32_t player = 0; player < map->start_count; player++) {
        uint32_t share = share_of_seat(player, map->start_count);
        map->starts[player] = place_for(g, g->layout.start, share);
        for (uint32_t i = 0; i < g->layout.resource_count; i++)
            map->resources[map->resource_count++] = place_for(g, g->layout.resources[i], share);
    }
}

static bool complete(myr_map_options *options, myr_error *error) {
    if (options->players < 2 || options->players > MYR_MAX_PLAYERS)
        return MYR_FAIL(error, "--players must be from 2 to %d", MYR_MAX_PLAYERS);
    uint32_t least = MYR_MAX(LEAST_SIZE, SIZE_PER_PLAYER * (options->players + 2));
    if (options->size_tiles == 0) options->size_tiles = 80 + 32 * options->players;
    if (options->size_tiles < least || options->size_tiles > MYR_MAX_MAP_TILES || options->size_tiles % 2)
        return MYR_FAIL(error, "--size must be even, and from %u to %d for %u players", least,
                        MYR_MAX_MAP_TILES, options->players);
    uint32_t widest = options->size_tiles / MYR_MAX(options->players + 3, 8);
    if (options->pass_tiles == 0) options->pass_tiles = widest * 3 / 4;
    return (options->pass_tiles >= LEAST_PASS && options->pass_tiles <= widest) ||
           MYR_FAIL(error, "--pass must be from %d to %u on a map of this size", LEAST_PASS, widest);
}

static myr_map *draft(myr_map_options options) {
    generator g = {options, myr_layout_make(&options),
                   .map = myr_map_create(options.size_tiles, options.size_tiles)};
    for (uint32_t player = 0; player < options.players; player++)
        g.turns[player] = cexp(I * 2 * M_PI * player / options.players);
    paint_terrain(&g);
    myr_smooth_terrain(g.map);
    myr_smooth_terrain(g.map);
    if (options.pass_tiles >= ARMY_PASS)
        close_cracks(g.map, MYR_MIN(options.pass_tiles / 8, WIDEST_CRACK / 2));
    myr_fill_pockets(g.map);
    mark_places(&g);
    return g.map;
}

// Any other turn than a quarter falls between tiles, and may open a crack for one player alone. Then that
// player's way to some resource point is shorter by more than rounding explains.
static bool is_fair(const myr_map *map) {
    myr_routes *routes = myr_routes_create(map, NULL);
    uint32_t share = map->resource_count / map->start_count;
    bool fair = true;
    for (uint32_t i = 0; i < share && fair; i++) {
        double least = INFINITY, most = 0;
        for (uint32_t player = 0; player < map->start_count; player++) {
            myr_point point = map->resources[player * share + i];
            myr_route_query trip = {.from = map->starts[player], .destination = point, .goal = point};
            double tiles = myr_drive_trip(routes, trip).length_tiles;
            least = MYR_MIN(least, tiles);
            most = MYR_MAX(most, tiles);
        }
        fair = most <= 1.03 * least + 3;
    }
    myr_routes_destroy(routes);
    return fair;
}

myr_map *myr_map_generate(myr_map_options options, myr_error *error) {
    if (!complete(&options, error)) return NULL;
    for (int drafts = 0; drafts < MOST_DRAFTS; drafts++) {
        myr_map *map = draft(options);
        if (myr_layout_is_square(&options) || is_fair(map)) return map;
        myr_map_destroy(map);
        options.seed = myr_mix(options.seed + 1);
    }
    myr_error_set(error, "no fair map came of this --seed; try another, or a wider --pass");
    return NULL;
}
