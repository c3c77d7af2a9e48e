// Turns each turret toward where its target will be, counts down its reload, and fires.
#include "server/sim/kernels/back_end.h"
#include "server/sim/systems/gunnery.h"

enum { ON_AIM = MYR_FULL_TURN / 360 };

typedef struct {
    myr_f32w x, y;
} offset;

// Where a shell fired now meets a target at `seen` that keeps its step. A shell sets off a tick later.
MYR_INLINE offset lead(offset seen, myr_i32w step, myr_f32w shell_speed) {
    myr_f32w vx = myr_to_float(myr_signed_low_half(step)) * (float)(1 << MYR_STEP_SHIFT);
    myr_f32w vy = myr_to_float(step >> 16) * (float)(1 << MYR_STEP_SHIFT);
    myr_f32w dx = seen.x + vx, dy = seen.y + vy;
    // The positive root of |d + v t| = s t. A target faster than the shell is led as if it were not.
    myr_f32w shell_squared = shell_speed * shell_speed;
    myr_f32w lead_in_speed = myr_maxf(shell_squared - myr_length_squared(vx, vy), shell_squared * 0.1F + 1.0F);
    myr_f32w receding = dx * vx + dy * vy;
    myr_f32w ticks = (receding + myr_sqrt(receding * receding + lead_in_speed * myr_length_squared(dx, dy))) / lead_in_speed;
    return (offset){dx + vx * ticks, dy + vy * ticks};
}

// A target beyond the unit's own sight is held only while the team sees it.
static myr_i32w drop_hidden(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, uint32_t lanes, myr_i32w held) {
    MYR_FOR_EACH_LANE(lane, lanes) {
        if (myr_team_sees(sim, myr_badge_team(turrets->badge[row + lane]), turrets->target_row[row + lane])) continue;
        turrets->target_row[row + lane] = MYR_NO_ROW;
        held[lane] = 0;
    }
    return held;
}

typedef struct {
    myr_i32w angle, engaged;
    offset point;
} aim;

// A turret without a target lines up with its hull.
MYR_INLINE aim take_aim(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, myr_i32w live, myr_i32w gun,
                        const myr_keys *kinds) {
    myr_i32w target = myr_load(turrets->target_row + row), held = live & (target >= 0);
    aim taken = {.angle = myr_load(turrets->motion + row)};
    if (!myr_bits(held)) return taken;

    const myr_units *units = &sim->frame.units;
    const myr_turret_rules *rules = &sim->rules.turrets[turrets->mount];
    uint32_t targets[MYR_LANES];
    myr_store(targets, target & held);
    offset seen = {myr_to_float(myr_gather(units->x, targets) - myr_load(turrets->x + row)),
                   myr_to_float(myr_gather(units->y, targets) - myr_load(turrets->y + row))};
    myr_f32w distance = myr_length_squared(seen.x, seen.y);
    if (sim->frame.fog && sim->census.outranges_sight) {
        myr_f32w sight = myr_look_upf(sim->rules.sight, kinds), range = myr_look_upf(rules->range, kinds);
        uint32_t spotted = myr_bits(held & (distance > sight * sight) & (range > sight));
        if (spotted) held = drop_hidden(sim, turrets, row, spotted, held);
    }
    myr_f32w range = myr_look_upf(rules->range, kinds), min_range = myr_look_upf(rules->min_range, kinds);
    taken.engaged = held & myr_has(gun, MYR_GUN_ENGAGED) & (distance <= range * range) & (distance >= min_range * min_range);
    myr_f32w shell_speed = myr_look_upf(sim->rules.shells.speed + (size_t)turrets->mount * MYR_KIND_TABLE, kinds);
    taken.point = lead(seen, myr_gather(units->step, targets), shell_speed);
    taken.angle = myr_select(held, myr_angle_ofw(taken.point.x, taken.point.y), taken.angle);
    return taken;
}

void MYR_WIDE(myr_aim)(myr_sim *sim, const myr_turret_table *turrets, myr_span rows, myr_scratch *scratch) {
    const int32_t *turn_rates = sim->rules.turrets[turrets->mount].turn;
    // Shots wait in a list, so that this loop has no branch that is hard to foresee.
    float distances[MYR_JOB_ROWS + MYR_LANES];
    uint32_t firing = 0;
    for (uint32_t row = rows.begin; row < rows.end; row += MYR_LANES) {
        myr_i32w gun = myr_load(turrets->gun + row), badge = myr_load(turrets->badge + row);
        myr_keys kinds = myr_kinds_of(badge);
        aim taken = take_aim(sim, turrets, row, myr_lanes_before(row, rows.end), gun, &kinds);
        myr_i32w turn_rate = myr_look_up(turn_rates, &kinds), wanted = myr_turn_betweenw(gun, taken.angle);
        myr_i32w turn = myr_clamp(wanted, -turn_rate, turn_rate);
        myr_i32w reload = myr_max(myr_field(gun, MYR_GUN_RELOAD_SHIFT, 15) - 1, myr_splat(0));
        myr_store(turrets->gun + row, (((gun & 0xffff) + turn) & 0xffff) | (taken.engaged & MYR_GUN_ENGAGED) |
                                          myr_shift_left(reload, MYR_GUN_RELOAD_SHIFT));

        uint32_t fires = myr_bits(taken.engaged & ((reload | (badge & MYR_HOLDING_FIRE)) == 0) &
                                  (myr_abs(wanted - turn) <= ON_AIM));
        myr_pack(distances + firing, (myr_i32w)myr_length_squared(taken.point.x, taken.point.y), fires);
        firing = myr_append(scratch->rows, firing, myr_lanes() + (int32_t)row, fires);
    }
    for (uint32_t i = 0; i < firing; i++) myr_fire(sim, turrets, scratch->rows[i], distances[i], scratch);
}
