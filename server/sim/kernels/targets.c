// Target search. A turret without a target in range looks every fourth tick, its slot deciding which.
#include "server/sim/kernels/back_end.h"
#include "server/sim/systems/gunnery.h"

#include <float.h>

enum { SEARCH_PERIOD = 4, ROWS_BETWEEN_LOOKS = 64 };
// How much further along the strip a search that finds nobody looks, on behalf of the turrets that follow.
#define LOOK_ALONG (12000 * MYR_PX)

typedef enum { LEAST_TURNING, NEAREST } preference;

typedef struct {
    myr_point at;
    uint32_t badge;
    myr_angle angle;
    float radius, min_radius;
} query;

MYR_INLINE uint32_t collect_span(const myr_units *units, const query *asked, preference prefers,
                                 myr_f32w aim_x, myr_f32w aim_y, myr_span span, myr_scratch *scratch,
                                 uint32_t count) {
    const myr_fixed *xs = units->x, *ys = units->y;
    const uint32_t *badges = units->badge;
    uint32_t *candidates = scratch->candidates;
    float *merits = scratch->merits;
    myr_i32w x = myr_splat(asked->at.x), y = myr_splat(asked->at.y), badge = myr_splat((int32_t)asked->badge);
    myr_f32w farthest = myr_splatf(asked->radius * asked->radius);
    myr_f32w nearest = myr_splatf(asked->min_radius * asked->min_radius);
    for (uint32_t row = span.begin; row < span.end; row += MYR_LANES) {
        myr_f32w dx = myr_to_float(myr_load(xs + row) - x), dy = myr_to_float(myr_load(ys + row) - y);
        myr_f32w distance = myr_length_squared(dx, dy), merit = -distance;
        myr_i32w fits = ~myr_same_team(myr_load(badges + row), badge) & (distance <= farthest) &
                        myr_lanes_before(row, span.end);
        if (prefers == LEAST_TURNING) {
            // The cosine of the turn, squared with its sign: it sorts the same way and needs no root.
            myr_f32w ahead = dx * aim_x + dy * aim_y;
            merit = ahead * myr_absf(ahead) / (distance + 1.0F);
            fits &= distance >= nearest;
        }
        myr_pack(merits + count, (myr_i32w)merit, myr_bits(fits));
        count = myr_append(candidates, count, myr_lanes() + (int32_t)row, myr_bits(fits));
    }
    scratch->effort.search_candidates += span.end - span.begin;
    return count;
}

// Lists the enemies in the query's ring, each with its merit.
MYR_INLINE uint32_t collect(const myr_sim *sim, const query *asked, preference prefers,
                            myr_scratch *scratch) {
    const myr_units *units = &sim->frame.units;
    myr_f32w aim_x = myr_cosw(myr_splat(asked->angle)), aim_y = myr_sinw(myr_splat(asked->angle));
    if (sim->config.brute_force_search)
        return collect_span(units, asked, prefers, aim_x, aim_y, (myr_span){0, units->count}, scratch, 0);
    myr_box box = myr_box_around(asked->at, (myr_fixed)asked->radius + MYR_PX);
    myr_team_filter enemies =
        myr_grid_filter(&units->grid, box, (myr_team_mask) ~(1U << myr_badge_team(asked->badge)));
    uint32_t count = 0, last_strip = myr_grid_strip_at(&units->grid, box.high.y);
    for (uint32_t strip = myr_grid_strip_at(&units->grid, box.low.y); strip <= last_strip; strip++) {
        if (!myr_filter_passes(&enemies, strip)) continue;
        myr_span span = myr_grid_span(&units->grid, strip, box.low.x, box.high.x);
        count = collect_span(units, asked, prefers, aim_x, aim_y, span, scratch, count);
    }
    return count;
}

MYR_INLINE uint32_t best_candidate(const myr_units *units, myr_scratch *scratch, uint32_t count) {
    if (!count) return MYR_NO_ROW;
    myr_f32w highest = myr_splatf(-FLT_MAX);
    myr_storef(scratch->merits + count, highest);
    for (uint32_t i = 0; i < count; i += MYR_LANES)
        highest = myr_maxf(highest, myr_loadf(scratch->merits + i));
    float top = highest[0];
    for (int lane = 1; lane < MYR_LANES; lane++) top = MYR_MAX(top, highest[lane]);
    uint32_t best = MYR_NO_ROW;
    for (uint32_t i = 0; i < count; i += MYR_LANES) {
        MYR_FOR_EACH_LANE(lane, myr_bits(myr_loadf(scratch->merits + i) == top)) {
            uint32_t row = scratch->candidates[i + lane];
            if (best == MYR_NO_ROW || units->id[row] < units->id[best]) best = row;
        }
    }
    return best;
}

// The best is nearly always in the open. If not, every candidate that would beat the best so far is tested.
static uint32_t best_in_the_open(myr_sim *sim, const myr_gunner *gunner, myr_scratch *scratch,
                                 uint32_t count) {
    const myr_id *ids = sim->frame.units.id;
    uint32_t best = best_candidate(&sim->frame.units, scratch, count);
    if (best == MYR_NO_ROW || myr_can_fire_at(sim, gunner, best)) return best;
    best = MYR_NO_ROW;
    float top = -FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = scratch->candidates[i];
        float merit = scratch->merits[i];
        if (best != MYR_NO_ROW && (merit < top || (merit == top && ids[row] > ids[best]))) continue;
        if (!myr_can_fire_at(sim, gunner, row)) continue;
        best = row;
        top = merit;
    }
    return best;
}

// Behind the lines, one look at the team masks answers the turrets that follow along the strip.
typedef struct {
    myr_box box;         // no turret in it sees an enemy,
    uint32_t badge;      // if it is of this kind, player and team
    uint32_t not_before; // the row before which another look is unlikely to pay
} quiet_zone;

static void look_for_quiet(const myr_sim *sim, quiet_zone *zone, const myr_gunner *gunner, myr_fixed radius,
                           uint32_t row) {
    const myr_fixed strip_end = (1 << MYR_STRIP_SHIFT) - 1;
    myr_box box = {{gunner->at.x - strip_end, gunner->at.y & ~strip_end},
                   {gunner->at.x + LOOK_ALONG, gunner->at.y | strip_end}};
    myr_box seen = {{box.low.x - radius, box.low.y - radius}, {box.high.x + radius, box.high.y + radius}};
    if (myr_grid_teams_in(&sim->frame.units.grid, seen) & ~(1U << myr_badge_team(gunner->badge))) {
        zone->not_before = row + ROWS_BETWEEN_LOOKS;
        return;
    }
    zone->box = box;
    zone->badge = (uint16_t)gunner->badge;
}

static void search(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, quiet_zone *zone,
                   myr_scratch *scratch) {
    myr_gunner gunner = myr_gunner_at(turrets, row);
    uint32_t kind = myr_badge_kind(gunner.badge);
    const myr_turret_rules *rules = &sim->rules.turrets[turrets->mount];
    float range = rules->range[kind], sight = sim->rules.sight[kind];
    if (range <= 0 || gunner.badge & MYR_UNFINISHED) return;

    query asked = {gunner.at, gunner.badge, (myr_angle)turrets->gun[row], range, rules->min_range[kind]};
    uint32_t target = best_in_the_open(sim, &gunner, scratch, collect(sim, &asked, LEAST_TURNING, scratch));
    if (target != MYR_NO_ROW) {
        turrets->gun[row] |= MYR_GUN_ENGAGED;
    } else {
        asked.radius = sight;
        target = best_candidate(&sim->frame.units, scratch, collect(sim, &asked, NEAREST, scratch));
    }
    turrets->target_row[row] = target;
    if (target == MYR_NO_ROW && row >= zone->not_before && !sim->config.brute_force_search)
        look_for_quiet(sim, zone, &gunner, (myr_fixed)MYR_MAX(range, sight) + MYR_PX, row);
}

void MYR_WIDE(myr_find_targets)(myr_sim *sim, const myr_turret_table *table, myr_span rows,
                                myr_scratch *scratch) {
    const myr_turret_table turrets = *table;
    const int32_t phase = (int32_t)(sim->frame.tick % SEARCH_PERIOD);
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row += MYR_LANES) {
        myr_i32w looks = (myr_load(turrets.gun + row) & MYR_GUN_ENGAGED) |
                         (myr_load(turrets.id + row) & (SEARCH_PERIOD - 1));
        count = myr_append(scratch->rows, count, myr_lanes() + (int32_t)row, myr_bits(looks == phase));
    }
    while (count && scratch->rows[count - 1] >= rows.end) count--;
    scratch->effort.searches += count;
    quiet_zone zone = {.badge = UINT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = scratch->rows[i];
        turrets.target_row[row] = MYR_NO_ROW;
        if ((uint16_t)turrets.badge[row] != zone.badge ||
            !myr_box_holds(zone.box, (myr_point){turrets.x[row], turrets.y[row]}))
            search(sim, table, row, &zone, scratch);
    }
}
