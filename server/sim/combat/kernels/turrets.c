// Turns each turret toward where its target will be, counts down its reload, and fires.
#include "server/sim/combat/kernels/kernels.h"

#include "server/sim/combat/firing.h"
#include "server/sim/combat/line_of_fire.h"
#include "server/sim/world/kernels/lanes.h"
#include "server/sim/world/visibility.h"
#include "shared/world/prefetch.h"

enum { ON_AIM = MYR_FULL_TURN / 360, STAGE_ROWS = 256 };

// Of the shell's squared speed: the least by which it is taken to outrun its target.
static const float LEAST_SPEED_MARGIN = 0.1F;

// A stretch of turrets goes through three short loops. In one long loop each batch would wait for its own
// loads, root and divisions, since the processor cannot see as far as the next batch.
typedef struct {
    myr_sim *sim;
    const myr_turret_table *turrets;
    uint32_t first_row, count;
    float x[STAGE_ROWS], y[STAGE_ROWS]; // from the turret to its target, and then to the point to aim at
    uint32_t step[STAGE_ROWS];
    int32_t held[STAGE_ROWS], engaged[STAGE_ROWS]; // masks
    bool batches_with_targets[STAGE_ROWS / MYR_LANES];
} turret_batch;

// Behind a front, whole batches have no target. Their `x`, `y`, `step` and `engaged` are then left unset.
MYR_INLINE bool has_targets_at(const turret_batch *guns, size_t i) {
    return guns->batches_with_targets[i / MYR_LANES];
}

// False if no turret has a target.
static bool locate_targets(turret_batch *guns) {
    const myr_units *units = &guns->sim->frame.units;
    const myr_fixed *xs = units->x, *ys = units->y;
    const uint32_t *steps = units->step, *target_rows = guns->turrets->target_row + guns->first_row;
    const myr_fixed *own_x = guns->turrets->x + guns->first_row, *own_y = guns->turrets->y + guns->first_row;
    uint32_t targets[STAGE_ROWS], count = guns->count;
    myr_i32w any = {0};
    for (size_t i = 0; i < count; i += MYR_LANES) {
        myr_i32w target = myr_load(target_rows + i),
                 held = myr_lanes_before((uint32_t)i, count) & (target >= 0);
        myr_store(targets + i, target & held);
        myr_store(guns->held + i, held);
        guns->batches_with_targets[i / MYR_LANES] = myr_bits(held);
        any |= held;
    }
    if (!myr_bits(any)) return false;
    for (size_t i = 0; i < count; i += MYR_LANES) {
        if (!has_targets_at(guns, i)) continue;
        myr_storef(guns->x + i, myr_to_float(myr_gather(xs, targets + i) - myr_load(own_x + i)));
        myr_storef(guns->y + i, myr_to_float(myr_gather(ys, targets + i) - myr_load(own_y + i)));
        myr_store(guns->step + i, myr_gather(steps, targets + i));
    }
    return true;
}

// A target beyond the unit's own sight is held only while the team sees it.
static void drop_hidden(turret_batch *guns) {
    const myr_turret_table *turrets = guns->turrets;
    const myr_kind_tables *tables = &guns->sim->tables;
    for (uint32_t i = 0; i < guns->count; i += MYR_LANES) {
        if (!has_targets_at(guns, i)) continue;
        uint32_t row = guns->first_row + i;
        myr_keys kinds = myr_kinds_of(myr_load(turrets->flags + row));
        myr_f32w sight = myr_look_upf(tables->sight, &kinds);
        myr_i32w spotted =
            myr_load(guns->held + i) & (myr_look_upf(tables->turrets[turrets->mount].range, &kinds) > sight) &
            (myr_length_squared(myr_loadf(guns->x + i), myr_loadf(guns->y + i)) > sight * sight);
        MYR_FOR_EACH_LANE(lane, myr_bits(spotted)) {
            if (myr_team_sees(guns->sim, myr_flags_team(turrets->flags[row + lane]),
                              turrets->target_row[row + lane]))
                continue;
            turrets->target_row[row + lane] = MYR_NO_ROW;
            guns->held[i + lane] = 0;
        }
    }
}

// Finds where a shell fired now meets a target that keeps its step. A shell sets off a tick later.
static void lead_targets(turret_batch *guns) {
    const myr_turret_tables *tables = &guns->sim->tables.turrets[guns->turrets->mount];
    const float *shell_speeds =
        guns->sim->tables.shells.speed + (size_t)guns->turrets->mount * MYR_KIND_TABLE;
    const uint32_t *unit_flags = guns->turrets->flags + guns->first_row;
    const myr_units *units = &guns->sim->frame.units;
    size_t below = guns->first_row + myr_rows_ahead(&units->grid, guns->turrets->y[guns->first_row]);
    const void *later[] = {units->x + below, units->y + below, units->step + below,
                           guns->turrets->motion + guns->first_row, guns->turrets->id + guns->first_row};
    for (size_t i = 0, count = guns->count; i < count; i += MYR_LANES) {
#pragma GCC unroll 5
        for (size_t k = 0; k < MYR_COUNT_OF(later); k++) myr_prefetch(later[k], i);
        if (!has_targets_at(guns, i)) continue;
        myr_keys kinds = myr_kinds_of(myr_load(unit_flags + i));
        myr_f32w range = myr_look_upf(tables->range, &kinds),
                 min_range = myr_look_upf(tables->min_range, &kinds);
        myr_f32w shell_speed = myr_look_upf(shell_speeds, &kinds);
        myr_f32w dx = myr_loadf(guns->x + i), dy = myr_loadf(guns->y + i),
                 distance = myr_length_squared(dx, dy);
        myr_store(guns->engaged + i, myr_load(guns->held + i) & (distance <= range * range) &
                                         (distance >= min_range * min_range));

        myr_i32w step = myr_load(guns->step + i);
        myr_f32w vx = myr_to_float(myr_signed_low_half(step)) * (float)(1 << MYR_STEP_SHIFT);
        myr_f32w vy = myr_to_float(step >> 16) * (float)(1 << MYR_STEP_SHIFT);
        dx += vx;
        dy += vy;
        // The positive root of |d + v t| = s t. A target faster than the shell is led as if it were not.
        myr_f32w shell_squared = shell_speed * shell_speed, receding = dx * vx + dy * vy;
        myr_f32w lead_in_speed =
            myr_maxf(shell_squared - myr_length_squared(vx, vy), shell_squared * LEAST_SPEED_MARGIN + 1.0F);
        myr_f32w ticks =
            (receding + myr_sqrt(receding * receding + lead_in_speed * myr_length_squared(dx, dy))) /
            lead_in_speed;
        myr_storef(guns->x + i, dx + vx * ticks);
        myr_storef(guns->y + i, dy + vy * ticks);
    }
}

static void hold_point_blank(turret_batch *guns) {
    for (uint32_t i = 0; i < guns->count; i++) {
        uint32_t row = guns->first_row + i;
        if (!guns->held[i] || guns->engaged[i] || !(guns->turrets->gun[row] & MYR_GUN_ENGAGED)) continue;
        myr_shooter shooter = myr_shooter_at(guns->turrets, row);
        guns->engaged[i] = -myr_is_point_blank(guns->sim, &shooter, guns->turrets->target_row[row]);
    }
}

// A turret without a target lines up with its hull. Lists those that fire, so as not to branch on them here.
MYR_INLINE uint32_t turn_turrets(const turret_batch *guns, uint32_t *firing) {
    const myr_turret_table *turrets = guns->turrets;
    const int32_t *turn_rates = guns->sim->tables.turrets[turrets->mount].turn;
    const uint32_t *unit_flags = turrets->flags + guns->first_row,
                   *motions = turrets->motion + guns->first_row;
    const uint32_t *targets = turrets->target_row + guns->first_row;
    uint32_t *words = turrets->gun + guns->first_row, firing_count = 0;
    for (size_t i = 0, count = guns->count; i < count; i += MYR_LANES) {
        myr_i32w gun = myr_load(words + i), flags = myr_load(unit_flags + i), angle = myr_load(motions + i),
                 engaged = {0};
        myr_keys kinds = myr_kinds_of(flags);
        myr_prefetch(words, i + STAGE_ROWS);
        myr_prefetch(unit_flags, i + STAGE_ROWS);
        myr_prefetch(targets, i + STAGE_ROWS);
        myr_i32w turn_rate = myr_look_up(turn_rates, &kinds);
        bool has_targets = has_targets_at(guns, i);
        if (has_targets) {
            angle = myr_select(myr_load(guns->held + i),
                               myr_angle_ofw(myr_loadf(guns->x + i), myr_loadf(guns->y + i)), angle);
            engaged = myr_load(guns->engaged + i) & myr_has(gun, MYR_GUN_ENGAGED);
        }
        myr_i32w wanted = myr_turn_betweenw(gun, angle), turn = myr_clamp(wanted, -turn_rate, turn_rate);
        myr_i32w reload =
            myr_max(myr_field(gun, MYR_GUN_RELOAD_SHIFT, MYR_GUN_RELOAD_BITS) - 1, myr_splat(0));
        myr_store(words + i, myr_low_half(myr_low_half(gun) + turn) | (engaged & MYR_GUN_ENGAGED) |
                                 myr_shift_left(reload, MYR_GUN_RELOAD_SHIFT));
        if (!has_targets) continue;
        myr_i32w fires =
            engaged & ((reload | (flags & MYR_HOLDING_FIRE)) == 0) & (myr_abs(wanted - turn) <= ON_AIM);
        firing_count = myr_append(firing, firing_count, myr_lanes() + (int32_t)i, myr_bits(fires));
    }
    return firing_count;
}

void MYR_WIDE(myr_aim)(myr_sim *sim, const myr_turret_table *turrets, myr_span rows,
                       myr_combat_scratch *scratch) {
    turret_batch guns;
    guns.sim = sim;
    guns.turrets = turrets;
    for (guns.first_row = rows.begin; guns.first_row < rows.end; guns.first_row += STAGE_ROWS) {
        guns.count = MYR_MIN(rows.end - guns.first_row, (uint32_t)STAGE_ROWS);
        if (locate_targets(&guns)) {
            if (sim->frame.fog && sim->present.outranges_sight) drop_hidden(&guns);
            lead_targets(&guns);
            if (sim->present.has_short_guns) hold_point_blank(&guns);
        }
        uint32_t firing = turn_turrets(&guns, scratch->rows);
        for (const uint32_t *i = scratch->rows; i < scratch->rows + firing; i++)
            myr_fire(sim, turrets, guns.first_row + *i, guns.x[*i] * guns.x[*i] + guns.y[*i] * guns.y[*i],
                     scratch);
    }
}
