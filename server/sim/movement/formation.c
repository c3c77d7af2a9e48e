#include "server/sim/movement/formation.h"

#include "shared/base/random.h"
#include "shared/base/sort.h"

#include <math.h>
#include <string.h>

enum { LOOSEST_COMPACT = 6 };            // times the area that a group needs
enum { MOST_BLOCKED = 8 };               // one place in so many may be in a wall
static const double BLOCK_SPACING = 1.3; // in bodies: room for a late one to squeeze through

typedef struct {
    int64_t low, high;
} extent;

typedef struct {
    myr_point centre;
    extent x, y, sum, difference; // an octagon round the group
    double area_needed;
    myr_fixed widest_body;
} shape;

static extent including(extent so_far, int64_t value) {
    return (extent){MYR_MIN(so_far.low, value), MYR_MAX(so_far.high, value)};
}

static bool holds(extent range, int64_t value) {
    return value >= range.low && value <= range.high;
}

static shape measure(const myr_sim *sim, const uint32_t *rows, const myr_point *places, uint32_t count) {
    const extent empty = {INT64_MAX, INT64_MIN};
    shape group = {.x = empty, .y = empty, .sum = empty, .difference = empty, .widest_body = MYR_PX};
    int64_t x = 0, y = 0;
    for (uint32_t i = 0; i < count; i++) {
        myr_fixed body = 2 * (myr_fixed)sim->tables.radius[myr_flags_kind(sim->frame.units.flags[rows[i]])];
        group.widest_body = MYR_MAX(group.widest_body, body);
        group.area_needed += (double)body * body;
        group.x = including(group.x, places[i].x);
        group.y = including(group.y, places[i].y);
        group.sum = including(group.sum, (int64_t)places[i].x + places[i].y);
        group.difference = including(group.difference, (int64_t)places[i].x - places[i].y);
        x += places[i].x;
        y += places[i].y;
    }
    MYR_ASSERT(count);
    group.centre = (myr_point){(myr_fixed)(x / count), (myr_fixed)(y / count)};
    return group;
}

static double area_of(extent one, extent other, double rim) {
    return ((double)(one.high - one.low) + rim) * ((double)(other.high - other.low) + rim);
}

static bool keeps_its_shape(const shape *group, myr_point goal) {
    double upright = area_of(group->x, group->y, group->widest_body);
    double slanted = area_of(group->sum, group->difference, group->widest_body * M_SQRT2) / 2;
    bool inside = holds(group->x, goal.x) && holds(group->y, goal.y) &&
                  holds(group->sum, (int64_t)goal.x + goal.y) &&
                  holds(group->difference, (int64_t)goal.x - goal.y);
    return !inside && MYR_MIN(upright, slanted) <= LOOSEST_COMPACT * group->area_needed;
}

// Moves a formation's centre so that what lies `before` and `after` it stays on the map, if it can.
static int64_t fit(int64_t centre, int64_t before, int64_t after, int64_t size) {
    return before + after < size ? MYR_CLAMP(centre, before, size - 1 - after) : centre;
}

static myr_point on_map(const myr_sim *sim, int64_t x, int64_t y) {
    myr_point size = sim->frame.map->size;
    return (myr_point){(myr_fixed)MYR_CLAMP(x, 0, size.x - 1), (myr_fixed)MYR_CLAMP(y, 0, size.y - 1)};
}

static void shift(const myr_sim *sim, const shape *group, myr_point goal, myr_point *places, uint32_t count) {
    myr_point from = group->centre, size = sim->frame.map->size;
    int64_t dx = fit(goal.x, from.x - group->x.low, group->x.high - from.x, size.x) - from.x;
    int64_t dy = fit(goal.y, from.y - group->y.low, group->y.high - from.y, size.y) - from.y;
    for (uint32_t i = 0; i < count; i++) places[i] = on_map(sim, places[i].x + dx, places[i].y + dy);
}

typedef struct {
    double x, y;
} vector;

// Files stand side by side along one axis, and each runs back along the other.
typedef struct {
    vector first, next_file, next_rank;
    uint32_t depth;
} lattice;

// Sorts members, which are the keys' low halves, by how far they stand along an axis.
static void sort_along(myr_sim *sim, uint64_t *keys, uint32_t count, const myr_point *places, vector axis) {
    const double step = 16.0 * MYR_PX, middle = 1 << 17;
    double per_step = 1 / (sqrt(axis.x * axis.x + axis.y * axis.y) * step + 1);
    for (uint32_t i = 0; i < count; i++) {
        myr_point at = places[(uint32_t)keys[i]];
        keys[i] = (uint64_t)((at.x * axis.x + at.y * axis.y) * per_step + middle) << 32 | (uint32_t)keys[i];
    }
    myr_sort_keys_by_high_half(keys, sim->sort_spare, count);
}

// Lists the points file by file, and within a file rank by rank.
static void sort_into_files(myr_sim *sim, const lattice *slots, const myr_point *points, uint64_t *keys,
                            uint32_t count) {
    for (uint32_t i = 0; i < count; i++) keys[i] = i;
    sort_along(sim, keys, count, points, slots->next_file);
    for (uint32_t first = 0; first < count; first += slots->depth)
        sort_along(sim, keys + first, MYR_MIN(slots->depth, count - first), points, slots->next_rank);
}

// Units keep their order along both axes, so that their ways hardly cross.
static void fill(myr_sim *sim, const lattice *slots, myr_point *places, uint32_t count) {
    sort_into_files(sim, slots, places, sim->sort_keys, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t file = i / slots->depth, members = MYR_MIN(slots->depth, count - file * slots->depth);
        double rank = i % slots->depth + (slots->depth - members) / 2.0;
        places[(uint32_t)sim->sort_keys[i]] =
            on_map(sim, (int64_t)(slots->first.x + slots->next_file.x * file + slots->next_rank.x * rank),
                   (int64_t)(slots->first.y + slots->next_file.y * file + slots->next_rank.y * rank));
    }
}

static lattice block_at(const myr_sim *sim, const shape *group, myr_point goal, uint32_t count) {
    double spacing = group->widest_body * BLOCK_SPACING;
    uint32_t depth = (uint32_t)ceil(sqrt(count)), files = (count + depth - 1) / depth;
    int64_t half_width = (int64_t)(spacing * (files - 1) / 2),
            half_depth = (int64_t)(spacing * (depth - 1) / 2);
    myr_point size = sim->frame.map->size;
    vector first = {(double)(fit(goal.x, half_width, half_width, size.x) - half_width),
                    (double)(fit(goal.y, half_depth, half_depth, size.y) - half_depth)};
    return (lattice){first, {spacing, 0}, {0, spacing}, depth};
}

// A line too short for all gets more ranks, on the side that the group comes from.
static lattice line_along(const shape *group, myr_point start, myr_point end, uint32_t count) {
    double spacing = group->widest_body * BLOCK_SPACING, length = myr_distance(start, end);
    uint32_t room = (uint32_t)(length / spacing) + 1, depth = (count + room - 1) / room,
             files = (count + depth - 1) / depth;
    vector along = {(end.x - start.x) / length, (end.y - start.y) / length}, back = {-along.y, along.x};
    if ((group->centre.x - start.x) * back.x + (group->centre.y - start.y) * back.y < 0)
        back = (vector){along.y, -along.x};
    double step = length / MYR_MAX(files - 1, 1U);
    return (lattice){
        {start.x, start.y}, {along.x * step, along.y * step}, {back.x * spacing, back.y * spacing}, depth};
}

static bool is_blocked(const myr_sim *sim, myr_point point) {
    return myr_routes_ground_at(sim->routes, point) & MYR_GROUND_BLOCKED;
}

static bool lacks_room(const myr_sim *sim, const myr_point *places, uint32_t count) {
    if (!myr_routes_ground(sim->routes)) return false;
    uint32_t blocked = 0;
    for (uint32_t i = 0; i < count; i++) blocked += is_blocked(sim, places[i]);
    return blocked > count / MOST_BLOCKED;
}

// The entry of a hash set that holds the point, or else the empty one where it belongs.
static uint64_t *entry_for(uint64_t *set, uint32_t size, uint64_t key) {
    uint32_t index = (uint32_t)((myr_mix(key) >> 32) * size >> 32);
    while (set[index] && set[index] != key) index = index + 1 < size ? index + 1 : 0;
    return &set[index];
}

static uint64_t key_of(myr_point point) {
    return ((uint64_t)point.x << 32 | (uint32_t)point.y) + 1;
}

// Spreads spots over the free ground about the first, nearest first. False if that has no room for all.
static bool flood_spots(myr_sim *sim, myr_fixed spacing, bool squeezes, myr_point *spots, uint32_t count) {
    static const myr_point steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    uint64_t *taken = sim->sort_spare;
    memset(taken, 0, 2 * (size_t)count * sizeof *taken);
    *entry_for(taken, 2 * count, key_of(spots[0])) = key_of(spots[0]);
    uint32_t found = 1;
    for (uint32_t next = 0; next < found; next++) {
        for (size_t i = 0; i < MYR_COUNT_OF(steps) && found < count; i++) {
            myr_point spot = {spots[next].x + steps[i].x * spacing, spots[next].y + steps[i].y * spacing};
            uint64_t *entry = entry_for(taken, 2 * count, key_of(spot));
            if (*entry || !myr_point_is_within(spot, sim->frame.map->size)) continue;
            bool fits = squeezes ? !is_blocked(sim, spot) : myr_routes_has_room(sim->routes, spot);
            if (!fits || !myr_routes_line_is_clear(sim->routes, spots[next], spot)) continue;
            *entry = key_of(spot);
            spots[found++] = spot;
        }
    }
    return found == count;
}

// Where walls leave no room for its shape, a group takes the shape of the ground.
static void fit_to_ground(myr_sim *sim, const shape *group, myr_point centre, myr_point *places,
                          uint32_t count) {
    myr_point *spots = places + count;
    spots[0] = myr_routes_nearest_free(sim->routes, centre);
    myr_fixed spacing = (myr_fixed)(group->widest_body * BLOCK_SPACING);
    // It spills through the narrowest gaps, and so plugs them, only if it must.
    if (!flood_spots(sim, spacing, false, spots, count) && !flood_spots(sim, spacing, true, spots, count))
        return;
    lattice files = block_at(sim, group, centre, count);
    uint64_t *members = sim->sort_keys, *order = members + count;
    sort_into_files(sim, &files, places, members, count);
    sort_into_files(sim, &files, spots, order, count);
    for (uint32_t i = 0; i < count; i++) places[(uint32_t)members[i]] = spots[(uint32_t)order[i]];
}

myr_formation myr_form_up(myr_sim *sim, const myr_order *order, const uint32_t *rows, myr_point *places,
                          uint32_t count) {
    myr_point size = sim->frame.map->size, start = myr_point_within(order->point, size);
    myr_point end = order->in_line ? myr_point_within(order->line_end, size) : start;
    shape group = measure(sim, rows, places, count);
    myr_formation formation = {
        group.centre, {start.x + (end.x - start.x) / 2, start.y + (end.y - start.y) / 2}, 0};
    if (count == 1) {
        places[0] = formation.centre;
        return formation;
    }
    bool in_line = myr_distance(start, end) > 2 * group.widest_body;
    if (!in_line && keeps_its_shape(&group, formation.centre)) {
        shift(sim, &group, formation.centre, places, count);
    } else {
        lattice slots =
            in_line ? line_along(&group, start, end, count) : block_at(sim, &group, formation.centre, count);
        fill(sim, &slots, places, count);
    }
    if (!in_line && lacks_room(sim, places, count))
        fit_to_ground(sim, &group, formation.centre, places, count);
    int64_t farthest = 1;
    for (uint32_t i = 0; i < count; i++)
        farthest = MYR_MAX(farthest, myr_distance_squared(places[i], formation.centre));
    formation.radius = (myr_fixed)MYR_MIN(sqrt((double)farthest), 1e9);
    return formation;
}
