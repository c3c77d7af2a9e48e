#include "server/sim/movement/group_shape.h"

#include "server/sim/world/rows.h"

#include <math.h>

enum { LOOSEST_COMPACT = 6 }; // times the area that a group needs
enum { MOST_PARTS = 32 };

// What is known of some of the members.
typedef struct {
    myr_extent x, y, sum, difference;
    int64_t total_x, total_y, area_px;
    int64_t farthest; // squared
    uint32_t farthest_row;
} tally;

typedef struct {
    const myr_sim *sim;
    const uint32_t *rows;
    const myr_point *starts;
    uint32_t count, part_count;
    myr_point goal;
    tally parts[MOST_PARTS];
} measuring;

static inline tally tally_of_member(const measuring *work, size_t member) {
    myr_point at = work->starts[member];
    uint32_t row = work->rows[member], kind = myr_flags_kind(work->sim->frame.units.flags[row]);
    int64_t body_px = 2 * (int64_t)work->sim->tables.radius[kind] / MYR_PX;
    int64_t sum = (int64_t)at.x + at.y, difference = (int64_t)at.x - at.y;
    return (tally){.x = {at.x, at.x},
                   .y = {at.y, at.y},
                   .sum = {sum, sum},
                   .difference = {difference, difference},
                   .total_x = at.x,
                   .total_y = at.y,
                   .area_px = body_px * body_px,
                   .farthest = myr_distance_squared(at, work->goal),
                   .farthest_row = row};
}

static inline myr_extent joined(myr_extent a, myr_extent b) {
    return (myr_extent){MYR_MIN(a.low, b.low), MYR_MAX(a.high, b.high)};
}

static inline void add(tally *all, tally more, const myr_id *ids) {
    all->x = joined(all->x, more.x);
    all->y = joined(all->y, more.y);
    all->sum = joined(all->sum, more.sum);
    all->difference = joined(all->difference, more.difference);
    all->total_x += more.total_x;
    all->total_y += more.total_y;
    all->area_px += more.area_px;
    if (more.farthest < all->farthest ||
        (more.farthest == all->farthest && ids[more.farthest_row] > ids[all->farthest_row]))
        return;
    all->farthest = more.farthest;
    all->farthest_row = more.farthest_row;
}

static void measure_part(void *context, uint32_t part, uint32_t worker) {
    (void)worker;
    measuring *work = context;
    size_t member = (size_t)work->count * part / work->part_count,
           end = (size_t)work->count * (part + 1) / work->part_count;
    tally all = tally_of_member(work, member);
    while (++member < end) add(&all, tally_of_member(work, member), work->sim->frame.units.id);
    work->parts[part] = all;
}

myr_group_shape myr_measure_group(myr_sim *sim, const uint32_t *rows, const myr_point *starts, uint32_t count,
                                  myr_point goal) {
    MYR_ASSERT(count);
    measuring work = {
        sim, rows, starts, count, MYR_MIN(count / MYR_JOB_ROWS + 1, (uint32_t)MOST_PARTS), .goal = goal};
    myr_workers_run(sim->config.workers, work.part_count, measure_part, &work);
    tally all = work.parts[0];
    for (uint32_t part = 1; part < work.part_count; part++) add(&all, work.parts[part], sim->frame.units.id);
    double area = (double)all.area_px * MYR_PX * MYR_PX;
    return (myr_group_shape){.centre = {(myr_fixed)(all.total_x / count), (myr_fixed)(all.total_y / count)},
                             .x = all.x,
                             .y = all.y,
                             .sum = all.sum,
                             .difference = all.difference,
                             .area_needed = area,
                             .body = (myr_fixed)sqrt(area / count),
                             .farthest_row = all.farthest_row};
}

static bool holds(myr_extent range, int64_t value) {
    return value >= range.low && value <= range.high;
}

static double area_of(myr_extent one, myr_extent other, double rim) {
    return ((double)(one.high - one.low) + rim) * ((double)(other.high - other.low) + rim);
}

bool myr_group_keeps_shape(const myr_group_shape *group, myr_point goal) {
    double upright = area_of(group->x, group->y, group->body);
    double slanted = area_of(group->sum, group->difference, group->body * M_SQRT2) / 2;
    bool inside = holds(group->x, goal.x) && holds(group->y, goal.y) &&
                  holds(group->sum, (int64_t)goal.x + goal.y) &&
                  holds(group->difference, (int64_t)goal.x - goal.y);
    return !inside && MYR_MIN(upright, slanted) <= LOOSEST_COMPACT * group->area_needed;
}
