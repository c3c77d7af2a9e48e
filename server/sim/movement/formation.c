#include "server/sim/movement/formation.h"

#include <math.h>

#include "server/sim/movement/free_spots.h"
#include "server/sim/movement/group_shape.h"
#include "server/sim/movement/movement.h"
#include "shared/base/sort.h"
#include "shared/orders/line_formation.h"
#include "shared/world/prefetch.h"

enum { MOST_BLOCKED = 8 };      // one place in so many may be in a wall
enum { SAMPLED_PLACES = 1024 }; // at least
enum { FETCH_AHEAD = 24 };
enum { KEY_STEPS = 1 << 16 }; // in which a member's place is sorted, along each axis

// Files stand side by side along one axis, and each runs back along the other.
typedef struct {
    myr_vector first, next_file, next_rank;
    uint32_t depth;
} lattice;

// One group's formation, while it is worked out.
typedef struct {
    myr_sim *sim;
    const uint32_t *rows;
    const myr_point *starts;
    myr_point *places;
    uint32_t count;
    myr_group_shape group;
    myr_point shift; // of a group that keeps its shape
    lattice slots;
    myr_line_formation line; // without files, unless the order draws one
    myr_point *spots;        // on the free ground, in place of the lattice's own; NULL if there are none
    const myr_portal_graph *layer;
    uint64_t *keys[2], *spare[2]; // of the members, and of the spots
} forming;

// Moves a formation's centre so that what lies `before` and `after` it stays on the map, if it can.
static int64_t fit(int64_t centre, int64_t before, int64_t after, int64_t size) {
    return before + after < size ? MYR_CLAMP(centre, before, size - 1 - after) : centre;
}

static myr_point on_map(const myr_sim *sim, int64_t x, int64_t y) {
    myr_point size = sim->frame.map->size;
    return (myr_point){(myr_fixed)MYR_CLAMP(x, 0, size.x - 1), (myr_fixed)MYR_CLAMP(y, 0, size.y - 1)};
}

static myr_point shift_towards(const forming *work, myr_point goal) {
    const myr_group_shape *group = &work->group;
    myr_point from = group->centre, size = work->sim->frame.map->size;
    return (myr_point){
        (myr_fixed)(fit(goal.x, from.x - group->x.low, group->x.high - from.x, size.x) - from.x),
        (myr_fixed)(fit(goal.y, from.y - group->y.low, group->y.high - from.y, size.y) - from.y)};
}

static myr_point shifted_place(const forming *work, uint32_t member) {
    myr_point start = work->starts[member];
    return on_map(work->sim, (int64_t)start.x + work->shift.x, (int64_t)start.y + work->shift.y);
}

static lattice block_at(const myr_sim *sim, const myr_group_shape *group, myr_point goal, uint32_t count) {
    double spacing = group->body * MYR_FORMATION_SPACING;
    uint32_t depth = (uint32_t)ceil(sqrt(count)), files = (count + depth - 1) / depth;
    int64_t half_width = (int64_t)(spacing * (files - 1) / 2),
            half_depth = (int64_t)(spacing * (depth - 1) / 2);
    myr_point size = sim->frame.map->size;
    myr_vector first = {(double)(fit(goal.x, half_width, half_width, size.x) - half_width),
                        (double)(fit(goal.y, half_depth, half_depth, size.y) - half_depth)};
    return (lattice){first, {spacing, 0}, {0, spacing}, depth};
}

// Along a curve this only says which way the members are sorted.
static lattice lattice_along(const myr_line_formation *line) {
    double last = line->files - 1.0, middle = last / 2;
    myr_vector first = myr_line_formation_place(line, 0, 0), end = myr_line_formation_place(line, last, 0);
    myr_vector front = myr_line_formation_place(line, middle, 0),
               second = myr_line_formation_place(line, middle, 1);
    return (lattice){first,
                     {(end.x - first.x) / MYR_MAX(last, 1), (end.y - first.y) / MYR_MAX(last, 1)},
                     {second.x - front.x, second.y - front.y},
                     line->depth};
}

// Counting file by file, and within a file rank by rank.
static myr_point lattice_point(const forming *work, uint32_t file, uint32_t place) {
    const lattice *slots = &work->slots;
    double rank = place + (slots->depth - MYR_MIN(slots->depth, work->count - file * slots->depth)) / 2.0;
    if (work->line.line.point_count > 2) {
        myr_vector at = myr_line_formation_place(&work->line, file, rank);
        return on_map(work->sim, (int64_t)at.x, (int64_t)at.y);
    }
    return on_map(work->sim,
                  (int64_t)(slots->first.x + slots->next_file.x * file + slots->next_rank.x * rank),
                  (int64_t)(slots->first.y + slots->next_file.y * file + slots->next_rank.y * rank));
}

static uint32_t file_count(const forming *work) {
    return (work->count + work->slots.depth - 1) / work->slots.depth;
}

static myr_span members_of_file(const forming *work, uint32_t file) {
    return (myr_span){file * work->slots.depth, MYR_MIN((file + 1) * work->slots.depth, work->count)};
}

// A large group is judged by a sample.
static bool lacks_room(const forming *work, bool is_shifted) {
    const myr_cost_grid *grid = &work->layer->grid;
    uint32_t stride = 1, tried = 0, blocked = 0;
    while (work->count / stride > 2 * SAMPLED_PLACES) stride *= 2;
    if (!grid->obstacle_count) return false;
    for (uint32_t i = 0; is_shifted && i < work->count; i++) {
        if (myr_phase_of(work->sim, work->sim->frame.units.id[work->rows[i]]) & (stride - 1)) continue;
        tried++;
        blocked += !myr_cost_grid_is_free(grid, myr_tile_at(shifted_place(work, i)));
    }
    for (uint32_t i = 0; !is_shifted && i < work->count; i += stride, tried++)
        blocked += !myr_cost_grid_is_free(
            grid, myr_tile_at(lattice_point(work, i / work->slots.depth, i % work->slots.depth)));
    return blocked > tried / MOST_BLOCKED;
}

// Scales an axis so that no point of the map lies more than half the key's steps from the map's middle.
static myr_vector key_axis(myr_vector axis, myr_point map_size) {
    double reach = (fabs(axis.x) * map_size.x + fabs(axis.y) * map_size.y) / (KEY_STEPS - 2) + 1;
    return (myr_vector){axis.x / reach, axis.y / reach};
}

// A key is a point's place along the files, its place along the ranks, and its index.
static void make_keys(const forming *work, const myr_point *points, uint64_t *keys) {
    myr_point size = work->sim->frame.map->size;
    myr_vector files = key_axis(work->slots.next_file, size), ranks = key_axis(work->slots.next_rank, size);
    for (uint32_t i = 0; i < work->count; i++) {
        double x = points[i].x - size.x / 2.0, y = points[i].y - size.y / 2.0;
        uint64_t file = (uint32_t)(x * files.x + y * files.y + KEY_STEPS / 2.0),
                 rank = (uint32_t)(x * ranks.x + y * ranks.y + KEY_STEPS / 2.0);
        keys[i] = file << 48 | rank << 32 | i;
    }
}

// Members on one spot go in the order of their ids.
static void break_ties(const forming *work) {
    uint64_t *keys = work->keys[0];
    for (uint32_t first = 0, end = 0; first < work->count; first = end) {
        uint64_t place = keys[first] >> 32;
        while (end < work->count && keys[end] >> 32 == place) end++;
        if (end - first == 1) continue;
        for (uint32_t i = first; i < end; i++)
            keys[i] =
                (uint64_t)work->sim->frame.units.id[work->rows[(uint32_t)keys[i]]] << 32 | (uint32_t)keys[i];
        myr_sort_keys_by_high_half(keys + first, work->spare[0], end - first);
        for (uint32_t i = first; i < end; i++) keys[i] = place << 32 | (uint32_t)keys[i];
    }
}

// The members are sorted while the spots are found.
static void sort_job(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    forming *work = context;
    if (job == 0) {
        make_keys(work, work->starts, work->keys[0]);
        myr_sort_keys_by_high_half(work->keys[0], work->spare[0], work->count);
        break_ties(work);
    } else if (myr_find_free_spots(work->sim, &work->layer->grid,
                                   (myr_fixed)(work->group.body * MYR_FORMATION_SPACING), work->spots,
                                   work->count)) {
        // They are found in one order whatever that of the rows, so there are no ties to break.
        make_keys(work, work->spots, work->keys[1]);
        myr_sort_keys_from_bit(work->keys[1], work->spare[1], work->count, 48);
    } else {
        work->spots = NULL;
    }
}

static void sort_into_ranks(uint64_t *keys, uint64_t *spare, myr_span file) {
    for (uint32_t i = file.begin; i < file.end; i++) keys[i] &= UINT64_MAX >> 16;
    myr_sort_keys_by_high_half(keys + file.begin, spare + file.begin, file.end - file.begin);
}

// Units keep their order along both axes, so that their ways hardly cross.
static void fill_file(void *context, uint32_t file, uint32_t worker) {
    (void)worker;
    const forming *work = context;
    myr_span members = members_of_file(work, file);
    sort_into_ranks(work->keys[0], work->spare[0], members);
    if (work->spots) sort_into_ranks(work->keys[1], work->spare[1], members);
    const uint64_t *keys = work->keys[0], *spot_keys = work->keys[1];
    for (uint32_t i = members.begin; i < members.end; i++) {
        uint32_t soon = MYR_MIN(i + FETCH_AHEAD, members.end - 1);
        myr_prefetch_soon(&work->places[(uint32_t)keys[soon]]);
        if (work->spots) myr_prefetch_soon(&work->spots[(uint32_t)spot_keys[soon]]);
        work->places[(uint32_t)keys[i]] =
            work->spots ? work->spots[(uint32_t)spot_keys[i]] : lattice_point(work, file, i - members.begin);
    }
}

static void find_places(forming *work, const myr_polyline *line, myr_point centre) {
    myr_sim *sim = work->sim;
    bool in_line = line->length > 2.0 * work->group.body,
         is_shifted = !in_line && myr_group_keeps_shape(&work->group, centre);
    if (in_line)
        work->line = myr_line_formation_for(*line, work->group.centre, work->group.body, work->count);
    work->slots = in_line ? lattice_along(&work->line) : block_at(sim, &work->group, centre, work->count);
    work->shift = shift_towards(work, centre);
    // Where walls leave no room for its shape, a group takes the shape of the ground.
    if (!in_line && lacks_room(work, is_shifted)) {
        work->spots = sim->movement->spots;
        work->spots[0] = myr_nearest_free(work->layer, centre);
    }
    myr_workers *workers = work->count > MYR_JOB_ROWS ? sim->config.workers : NULL;
    if (!is_shifted || work->spots) myr_workers_run(workers, work->spots ? 2 : 1, sort_job, work);
    // The ground may have turned out too small.
    if (!is_shifted || work->spots)
        myr_workers_run(workers, file_count(work), fill_file, work);
    else
        for (uint32_t i = 0; i < work->count; i++) work->places[i] = shifted_place(work, i);
}

myr_formation myr_form_up(myr_sim *sim, const myr_order *order, const uint32_t *rows, const myr_point *starts,
                          myr_point *places, uint32_t count) {
    myr_polyline line = myr_polyline_of_order(order, sim->frame.map->size);
    myr_point centre = line.points[0];
    if (line.point_count > 1) {
        myr_vector middle = myr_polyline_at(&line, line.length / 2);
        centre = (myr_point){(myr_fixed)middle.x, (myr_fixed)middle.y};
    }
    forming work = {sim,
                    rows,
                    starts,
                    places,
                    count,
                    .keys = {sim->sort_keys, sim->sort_keys + count},
                    .spare = {sim->sort_spare, sim->sort_spare + count}};
    work.group = myr_measure_group(sim, rows, starts, count, centre);
    work.layer = myr_routes_layer(sim->routes, myr_layer_of(sim, work.group.farthest_row, false));
    myr_formation formation = {work.group.centre, centre, 0, work.group.farthest_row};
    places[0] = centre;
    if (count == 1) return formation;
    find_places(&work, &line, centre);
    int64_t farthest = 1;
    for (uint32_t i = 0; i < count; i++)
        farthest = MYR_MAX(farthest, myr_distance_squared(places[i], centre));
    formation.radius = (myr_fixed)MYR_MIN(sqrt((double)farthest), 1e9);
    return formation;
}
