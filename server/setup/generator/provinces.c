// The regions are the Voronoi cells of sites that lie in three rings round a middle one. Lengths are in
// tiles, from the map's centre.
#include "server/setup/generator/provinces.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/setup/generator/terrain.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "shared/base/text.h"
#include "shared/map/region.h"

enum {
    RINGS = 3,
    MOST_SITES = MYR_MAX_OBJECTIVES,
    COAST_CORNERS = 48,
    MOST_BORDERS = 3 * MOST_SITES,
    MOST_NEAR = 40,
    COAST = -1
};

enum { MOST_DRAFTS = 200 };
static const double NARROWEST_WAY = 0.38; // in spacings

typedef myr_layout_point point;
typedef enum { OPEN_BORDER, RIDGE, RIVER, MARSH } border_type;

typedef struct {
    point from, along;       // the second is one tile long
    double length, half_gap; // a pass lies in its middle, unless the second is zero
    uint32_t sites[2];
    border_type type;
    uint64_t seed;
} border;

typedef struct {
    point at;
    uint32_t model, share; // it is a copy of the first share's site number `model`, turned into this share
    uint32_t corner_count, near_count;
    point corners[MYR_MAX_REGION_CORNERS];
    int beyond[MYR_MAX_REGION_CORNERS]; // the site across the side that begins at each corner, or COAST
    const border *near[MOST_NEAR];      // those that may reach into the region
} site;

typedef struct {
    uint64_t seed;
    uint32_t players, site_count, border_count;
    double spacing, radius; // between neighbouring sites; of the island
    site sites[MOST_SITES];
    border borders[MOST_BORDERS];
} island;

static double dot(point a, point b) {
    return creal(a) * creal(b) + cimag(a) * cimag(b);
}

static double length_of(point a) {
    return sqrt(dot(a, a));
}

static point direction(double turns) {
    myr_angle angle = myr_from_degrees(360 * turns);
    return myr_cos(angle) + I * myr_sin(angle);
}

// From -1 to 1.
static double roll(uint64_t seed, uint32_t subject, uint32_t purpose) {
    return myr_random(seed, 0, subject, purpose) / (UINT32_MAX / 2.0) - 1;
}

// The first share lies about the west. Gives the radius of the last ring, in spacings.
static double place_sites(island *it) {
    double ring_radius = MYR_MAX(1, 0.12 * it->players) - 0.9;
    it->site_count = 1;
    for (uint32_t ring = 0, model = 1; ring < RINGS; ring++) {
        ring_radius += 0.9;
        uint32_t each = (uint32_t)MYR_MAX(floor((2 * M_PI * ring_radius + 0.4) / it->players + 0.5), 1);
        for (uint32_t i = 0; i < each; i++, model++) {
            double turns = (i + 0.5 * (ring != 1) + 0.15 * roll(it->seed, model, 0)) / each - 0.5;
            double radius = ring_radius + 0.1 * roll(it->seed, model, 1);
            for (uint32_t share = 0; share < it->players; share++)
                it->sites[it->site_count++] =
                    (site){.at = radius * direction(0.5 + (share + turns) / it->players),
                           .model = model,
                           .share = share};
        }
    }
    return ring_radius;
}

// Cuts off what is nearer to the other site.
static void clip(site *cell, const site *other, int index) {
    site before = *cell;
    point middle = (cell->at + other->at) / 2, outward = other->at - cell->at;
    cell->corner_count = 0;
    for (uint32_t i = 0; i < before.corner_count; i++) {
        point from = before.corners[i], to = before.corners[(i + 1) % before.corner_count];
        double start = dot(from - middle, outward), end = dot(to - middle, outward);
        if (start <= 0) {
            cell->beyond[cell->corner_count] = before.beyond[i];
            cell->corners[cell->corner_count++] = from;
        }
        if ((start <= 0) == (end <= 0)) continue;
        cell->beyond[cell->corner_count] = start <= 0 ? index : before.beyond[i];
        cell->corners[cell->corner_count++] = from + (to - from) * (start / (start - end));
    }
}

static void cut_cell(island *it, site *cell) {
    for (cell->corner_count = 0; cell->corner_count < COAST_CORNERS; cell->corner_count++) {
        cell->corners[cell->corner_count] =
            it->radius * direction((double)cell->corner_count / COAST_CORNERS);
        cell->beyond[cell->corner_count] = COAST;
    }
    for (uint32_t i = 0; i < it->site_count; i++)
        if (&it->sites[i] != cell) clip(cell, &it->sites[i], (int)i);
}

// The same for a border's copy in every share.
static uint32_t border_key(const island *it, const site *from, const site *to) {
    uint32_t shares_on = from->model && to->model ? (to->share + it->players - from->share) % it->players : 0;
    return (from->model * MOST_SITES + to->model) * MYR_MAX_PLAYERS + shares_on;
}

// A narrow way draws an army to queue at it. So a border is wide open, or has one broad pass, or is shut.
static border make_border(const island *it, point from, point side, uint64_t seed) {
    static const struct {
        border_type type;
        bool has_pass;
    } mix[] = {{OPEN_BORDER, false}, {OPEN_BORDER, false}, {OPEN_BORDER, false}, {OPEN_BORDER, false},
               {OPEN_BORDER, false}, {OPEN_BORDER, false}, {MARSH, false},       {RIDGE, true},
               {RIVER, true},        {RIDGE, false},       {RIDGE, false},       {RIVER, false}};
    size_t chosen = seed % MYR_COUNT_OF(mix);
    border line = {from, side / length_of(side), length_of(side), .type = mix[chosen].type, .seed = seed};
    if (line.length < NARROWEST_WAY * it->spacing)
        line.type = seed & 1 ? RIDGE : RIVER;
    else if (mix[chosen].has_pass)
        line.half_gap = MYR_MIN(0.26 * it->spacing, line.length / 2);
    return line;
}

static void add_borders(island *it, const site *cell, uint64_t seed) {
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        if (cell->beyond[i] == COAST) continue;
        const site *other = &it->sites[cell->beyond[i]];
        point from = cell->corners[i], side = cell->corners[(i + 1) % cell->corner_count] - from;
        uint32_t key = border_key(it, cell, other);
        if (key > border_key(it, other, cell) || length_of(side) < 1) continue;
        border *line = &it->borders[it->border_count++];
        *line = make_border(it, from, side, myr_mix(seed + key));
        if (!cell->model) line->type = OPEN_BORDER; // round the middle, which has many short ones
        line->sites[0] = (uint32_t)(cell - it->sites);
        line->sites[1] = (uint32_t)cell->beyond[i];
    }
}

static bool is_shut(const border *line) {
    return (line->type == RIDGE || line->type == RIVER) && line->half_gap == 0;
}

// Whether every region can be reached from the middle, and has two ways out.
static bool is_well_joined(const island *it) {
    bool is_reached[MOST_SITES] = {true};
    uint32_t ways[MOST_SITES] = {0};
    for (uint32_t round = 0; round < it->site_count; round++) {
        for (const border *line = it->borders; line < it->borders + it->border_count; line++) {
            for (int end = 0; end < 2 && !is_shut(line); end++) {
                is_reached[line->sites[end]] |= is_reached[line->sites[!end]];
                ways[line->sites[end]] += !round;
            }
        }
    }
    for (uint32_t i = 0; i < it->site_count; i++)
        if (!is_reached[i] || ways[i] < 2) return false;
    return true;
}

// Draws them until they will do. If the cells leave no such choice, all are open.
static void choose_borders(island *it) {
    for (uint32_t draft = 0; draft < MOST_DRAFTS; draft++, it->border_count = 0) {
        for (uint32_t i = 0; i < it->site_count; i++)
            add_borders(it, &it->sites[i], myr_mix(it->seed + draft));
        if (is_well_joined(it)) return;
    }
}

static void list_near_borders(const island *it, site *cell) {
    for (const border *line = it->borders; line < it->borders + it->border_count; line++) {
        bool is_near = false;
        for (uint32_t i = 0; i < cell->corner_count; i++)
            is_near |= MYR_MIN(length_of(cell->corners[i] - line->from),
                               length_of(cell->corners[i] - line->from - line->along * line->length)) <
                       0.25 * it->spacing;
        if (is_near && line->type != OPEN_BORDER && cell->near_count < MOST_NEAR)
            cell->near[cell->near_count++] = line;
    }
}

static myr_terrain border_terrain(const island *it, const border *line, point at) {
    point local = (at - line->from) * conj(line->along);
    double along = creal(local), reach = 0.25 * it->spacing;
    if (fabs(cimag(local)) > reach || along < -reach || along > line->length + reach) return MYR_OPEN;
    double gap = line->length / 2, half_gap = line->half_gap;
    double nearest =
        along < gap ? MYR_CLAMP(along, 0, gap - half_gap) : MYR_CLAMP(along, gap + half_gap, line->length);
    double bend =
        0.3 * nearest * (1 - nearest / line->length) * myr_noise(line->seed, nearest, 0.4 * it->spacing);
    double distance = length_of(local - nearest - I * bend) / it->spacing;
    distance += (line->type == RIVER ? 0.012 : 0.03) * myr_noise(line->seed + 1, local, 0.11 * it->spacing);
    if (line->type == MARSH) return distance < 0.08 ? MYR_ROUGH : MYR_OPEN;
    if (line->type == RIVER) return distance < 0.055 ? MYR_WATER : MYR_OPEN;
    return distance < 0.065 ? MYR_WALL : distance < 0.075 ? MYR_ROUGH : MYR_OPEN;
}

// Scrub, with a lake or a crag in the thick of it. The region's middle and its borders stay clear.
static myr_terrain inner_terrain(const island *it, const site *cell, point at) {
    point local = (at - cell->at) * conj(direction((double)cell->share / it->players));
    double out = length_of(local) / it->spacing;
    if (!cell->model || out < 0.1 || out > 0.34) return MYR_OPEN;
    uint64_t seed = myr_mix(it->seed - cell->model);
    double height = myr_noise(seed, local, 0.2 * it->spacing) - 60 * (out - 0.22) * (out - 0.22);
    return height > 0.62 ? (seed & 1 ? MYR_WATER : MYR_WALL) : height > 0.5 ? MYR_ROUGH : MYR_OPEN;
}

// Waves that repeat with each share.
static bool is_sea(const island *it, point at) {
    double inland = (it->radius - length_of(at)) / it->spacing, shore = 0.1;
    if (inland > 0.25) return false;
    uint32_t angle = myr_angle_of((float)creal(at), (float)cimag(at)),
             waves = (10 + it->players) / it->players * it->players;
    for (uint32_t octave = 0; octave < 4; octave++, waves = 2 * waves + it->players)
        shore +=
            0.05 / (octave + 1) * myr_sin((myr_angle)(angle * waves + myr_random(it->seed, 0, octave, 2)));
    return inland < shore;
}

// Walks from cell to cell, starting at that of the tile before.
static const site *find_cell(const island *it, const site *cell, point at) {
    for (uint32_t i = 0; i < cell->corner_count;) {
        const site *other = cell->beyond[i] == COAST ? cell : &it->sites[cell->beyond[i]];
        bool is_nearer = dot(at - other->at, at - other->at) < dot(at - cell->at, at - cell->at);
        cell = is_nearer ? other : cell;
        i = is_nearer ? 0 : i + 1;
    }
    return cell;
}

static void paint(const island *it, myr_map *map) {
    const site *cell = it->sites;
    for (uint32_t row = 0; row < map->rows; row++) {
        for (uint32_t column = 0; column < map->columns; column++) {
            point at = column + 0.5 - map->columns / 2.0 + I * (row + 0.5 - map->rows / 2.0);
            myr_terrain terrain = MYR_WATER;
            if (!is_sea(it, at)) {
                cell = find_cell(it, cell, at);
                terrain = inner_terrain(it, cell, at);
                for (uint32_t i = 0; i < cell->near_count; i++) {
                    myr_terrain of_border = border_terrain(it, cell->near[i], at);
                    terrain = MYR_MAX(terrain, of_border);
                }
            }
            map->tiles[(size_t)row * map->columns + column] = (uint8_t)terrain;
        }
    }
}

static myr_point on_map(const myr_map *map, point at) {
    return myr_point_within((myr_point){map->size.x / 2 + myr_from_px(creal(at) * MYR_TILE_PX),
                                        map->size.y / 2 + myr_from_px(cimag(at) * MYR_TILE_PX)},
                            map->size);
}

// The counts of the two lists have no common factor, so no name comes twice.
static void add_region(const island *it, const site *cell, myr_map *map) {
    static const char *const fronts[] = {"Ash",  "Bram",  "Cold",  "Dun",   "Elder", "Fern",
                                         "Grey", "Hart",  "Iron",  "Kings", "Long",  "Mill",
                                         "Oak",  "Raven", "Stone", "Thorn", "Wolf"};
    static const char *const backs[] = {"field", "moor", "wick", "dale", "heath", "stead", "holm"};
    uint64_t number = myr_mix(it->seed) % 1000 + map->region_count;
    myr_region region = {.centre = on_map(map, cell->at), .corner_count = cell->corner_count};
    snprintf(region.name, sizeof region.name, "%s%s", fronts[number % MYR_COUNT_OF(fronts)],
             backs[number % MYR_COUNT_OF(backs)]);
    for (uint32_t i = 0; i < cell->corner_count; i++) region.corners[i] = on_map(map, cell->corners[i]);
    myr_region_add(map, &region);
}

// Each start is the site of the last ring that lies nearest the middle of its share.
static void mark_starts(const island *it, myr_map *map) {
    const site *first = it->sites;
    for (const site *cell = it->sites; cell < it->sites + it->site_count; cell++)
        if (!cell->share && length_of(cell->at + it->radius) < length_of(first->at + it->radius))
            first = cell;
    for (map->start_count = 0; map->start_count < it->players; map->start_count++)
        map->starts[map->start_count] = on_map(map, first[map->start_count].at);
}

myr_map *myr_provinces_generate(uint64_t seed, uint32_t players, uint32_t units) {
    island *it = MYR_NEW(island);
    it->seed = myr_mix(seed);
    it->players = MYR_MAX(players, 2U);
    double spacings = place_sites(it) + 0.6;
    // The armies then cover about a fifth of the land.
    it->radius = 48 + 0.85 * sqrt(units) + 2 * it->players;
    it->spacing = it->radius / spacings;
    for (uint32_t i = 0; i < it->site_count; i++) it->sites[i].at *= it->spacing;
    for (uint32_t i = 0; i < it->site_count; i++) cut_cell(it, &it->sites[i]);
    choose_borders(it);
    for (uint32_t i = 0; i < it->site_count; i++) list_near_borders(it, &it->sites[i]);

    uint32_t side = 2 * ((uint32_t)it->radius + 2);
    myr_map *map = myr_map_create(side, side);
    myr_text_copy(map->name, sizeof map->name, "provinces");
    map->notes.is_shipped = true;
    paint(it, map);
    myr_smooth_terrain(map);
    myr_fill_pockets(map);
    for (uint32_t i = 0; i < it->site_count; i++) add_region(it, &it->sites[i], map);
    mark_starts(it, map);
    free(it);
    return map;
}
