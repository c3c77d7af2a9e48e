#include "server/setup/map_check.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/setup/travel.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/world/site.h"

// A server's clients wait while it measures, so it leaves the largest maps to myriad-map.
enum { MOST_LOGGED_PROBLEMS = 20, MOST_MEASURED_TILES = 4000000 };

typedef struct {
    const myr_map *map;
    const myr_defs *defs;
    myr_map_problem_handler *report;
    void *context;
    uint32_t problem_count;
    uint8_t *built_on; // for each tile
} checker;

typedef struct {
    const char *what;
    uint32_t id; // 0: it has none
    myr_point at;
} place;

MYR_PRINTF(3, 4) static void complain(checker *c, place subject, const char *format, ...) {
    myr_error problem;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    myr_error_prefix(&problem, "the %s at tile %d,%d", subject.what, subject.at.x >> MYR_TILE_SHIFT,
                     subject.at.y >> MYR_TILE_SHIFT);
    if (subject.id) myr_error_prefix(&problem, "object %u", subject.id);
    c->report(c->context, problem.text);
    c->problem_count++;
}

static uint32_t id_in(const myr_writer *ids, uint32_t index) {
    return index < ids->size / sizeof(uint32_t) ? ((const uint32_t *)(const void *)ids->data)[index] : 0;
}

static place start_place(const myr_map *map, uint32_t start) {
    return (place){"start", map->notes.start_ids[start], map->starts[start]};
}

static place resource_place(const myr_map *map, uint32_t index) {
    return (place){"resource point", id_in(&map->notes.resource_ids, index), map->resources[index]};
}

static bool is_built_on(const checker *c, myr_point at) {
    return c->built_on[(size_t)(at.y >> MYR_TILE_SHIFT) * c->map->columns + (size_t)(at.x >> MYR_TILE_SHIFT)];
}

// False if another building has one of the tiles.
static bool claim(checker *c, myr_site site) {
    bool is_free = true;
    for (int32_t row = site.row; row < site.row + site.side; row++) {
        uint8_t *tiles = c->built_on + (size_t)row * c->map->columns + site.column;
        is_free &= !memchr(tiles, true, (size_t)site.side);
        memset(tiles, true, (size_t)site.side);
    }
    return is_free;
}

static void check_room(checker *c, place subject, const myr_kind *kind) {
    myr_site site = myr_site_snap(c->map, kind, subject.at);
    myr_site_status status = myr_site_check(site, kind, c->map, c->defs, NULL, 0);
    if (status == MYR_SITE_FREE && !claim(c, site)) status = MYR_SITE_TAKEN;
    if (status != MYR_SITE_FREE)
        complain(c, subject, "no room for its %s, of %d x %d tiles. %s", kind->name, site.side, site.side,
                 myr_site_status_text(status));
}

// Returns a bit for each player who is given a headquarters, or the like.
static uint32_t check_units(checker *c) {
    const myr_map *map = c->map;
    uint32_t has_vital = 0;
    for (uint32_t i = 0; i < map->unit_count; i++) {
        const myr_map_unit *unit = &map->units[i];
        place subject = {"unit", id_in(&map->notes.unit_ids, i), unit->at};
        if (map->start_count && unit->player >= map->start_count)
            complain(c, subject, "player %u has no start, and so no seat; players count from 0",
                     unit->player);
        int kind = myr_defs_find(c->defs, unit->kind);
        if (kind < 0) {
            complain(c, subject, "there is no kind \"%s\"", unit->kind);
            continue;
        }
        if (c->defs->kinds[kind].components & MYR_BUILDING)
            check_room(c, subject, &c->defs->kinds[kind]);
        else if (!myr_kind_crosses(&c->defs->kinds[kind], myr_map_terrain_at(map, unit->at)))
            complain(c, subject, "a %s cannot be %s", unit->kind,
                     myr_terrain_place_text(myr_map_terrain_at(map, unit->at)));
        if (c->defs->kinds[kind].components & MYR_VITAL) has_vital |= 1U << unit->player;
    }
    return has_vital;
}

static bool has_extractor(const checker *c, myr_point resource) {
    if (!is_built_on(c, resource)) return false;
    for (uint32_t i = 0; i < c->map->unit_count; i++) {
        const myr_map_unit *unit = &c->map->units[i];
        if (myr_distance(unit->at, resource) > myr_from_px(MYR_EXTRACTOR_SNAP_PX)) continue;
        int kind = myr_defs_find(c->defs, unit->kind);
        if (kind >= 0 && c->defs->kinds[kind].components & MYR_EXTRACTOR) return true;
    }
    return false;
}

static void check_buildings(checker *c) {
    const myr_map *map = c->map;
    // A mod can change these kinds, but not take them away.
    const myr_kind *headquarters = &c->defs->kinds[myr_defs_find(c->defs, "headquarters")];
    const myr_kind *extractor = &c->defs->kinds[myr_defs_find(c->defs, "extractor")];
    uint32_t has_vital = check_units(c);
    for (uint32_t start = 0; start < map->start_count; start++)
        if (!(has_vital >> start & 1)) check_room(c, start_place(map, start), headquarters);
    for (uint32_t i = 0; i < map->resource_count; i++)
        if (!has_extractor(c, map->resources[i])) check_room(c, resource_place(map, i), extractor);
}

static void check_ways(checker *c) {
    const myr_map *map = c->map;
    if (!map->start_count) return;
    uint32_t *costs = myr_travel_measure(map, map->starts[0]);
    uint32_t problems_before = c->problem_count;
    for (uint32_t start = 1; start < map->start_count; start++)
        if (isinf(myr_travel_tiles(map, costs, map->starts[start])))
            complain(c, start_place(map, start), "no way leads from start 0 to start %u", start);
    bool are_starts_joined = c->problem_count == problems_before;
    for (uint32_t i = 0; i < map->resource_count && are_starts_joined; i++)
        if (isinf(myr_travel_tiles(map, costs, map->resources[i])))
            complain(c, resource_place(map, i), "no way leads to it from any start");
    free(costs);
}

uint32_t myr_map_check(const myr_map *map, const myr_defs *defs, myr_map_problem_handler *report,
                       void *context) {
    checker c = {map, defs, report, context, 0, MYR_NEW_ARRAY(uint8_t, (size_t)map->columns * map->rows)};
    const myr_writer *ignored = &map->notes.ignored_objects;
    for (size_t at = 0; at < ignored->size; c.problem_count++) {
        const char *line = (const char *)ignored->data + at;
        report(context, line);
        at += strlen(line) + 1;
    }
    check_buildings(&c);
    check_ways(&c);
    free(c.built_on);
    return c.problem_count;
}

myr_start_distances myr_start_distances_measure(const myr_map *map, uint32_t start) {
    myr_start_distances distances = {0};
    uint32_t *costs = myr_travel_measure(map, map->starts[start]);
    for (uint32_t rival = 0; rival < map->start_count; rival++)
        distances.rivals[rival] = myr_travel_tiles(map, costs, map->starts[rival]);
    for (size_t rank = 0; rank < MYR_NEAREST_RESOURCES; rank++) distances.resources[rank] = INFINITY;
    for (uint32_t i = 0; i < map->resource_count; i++) {
        double tiles = myr_travel_tiles(map, costs, map->resources[i]);
        for (size_t rank = 0; rank < MYR_NEAREST_RESOURCES; rank++) {
            double farther = fmax(tiles, distances.resources[rank]);
            distances.resources[rank] = fmin(tiles, distances.resources[rank]);
            tiles = farther;
        }
    }
    free(costs);
    return distances;
}

static void append_tiles(myr_writer *text, double tiles) {
    if (isinf(tiles))
        myr_write_format(text, "    -");
    else
        myr_write_format(text, " %4.0f", tiles);
}

myr_error myr_start_distances_describe(const myr_map *map, uint32_t start,
                                       const myr_start_distances *distances) {
    myr_writer text = {0};
    myr_write_format(&text, "start %u: tiles to the nearest resources", start);
    for (size_t rank = 0; rank < MYR_MIN(map->resource_count, (uint32_t)MYR_NEAREST_RESOURCES); rank++)
        append_tiles(&text, distances->resources[rank]);
    myr_write_format(&text, ", to each start");
    for (uint32_t rival = 0; rival < map->start_count; rival++) append_tiles(&text, distances->rivals[rival]);
    myr_error line;
    myr_error_set(&line, "%.*s", (int)text.size, (const char *)text.data);
    myr_writer_free(&text);
    return line;
}

typedef struct {
    const char *map_name;
    uint32_t count;
} problem_log;

static void log_problem(void *context, const char *problem) {
    problem_log *log = context;
    if (log->count++ < MOST_LOGGED_PROBLEMS) MYR_WARNING("map %s: %s", log->map_name, problem);
}

void myr_map_log_problems(const myr_map *map, const myr_defs *defs) {
    uint32_t count = myr_map_check(map, defs, log_problem, &(problem_log){map->name, 0});
    if (count > MOST_LOGGED_PROBLEMS)
        MYR_WARNING("map %s: myriad-map check lists all %u problems", map->name, count);
}

void myr_map_log_distances(const myr_map *map) {
    if ((uint64_t)map->columns * map->rows * map->start_count > MOST_MEASURED_TILES) return;
    for (uint32_t start = 0; start < map->start_count; start++) {
        myr_start_distances distances = myr_start_distances_measure(map, start);
        MYR_INFO("map %s: %s", map->name, myr_start_distances_describe(map, start, &distances).text);
    }
}
