#include "client/replica/interpolation.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

// The hit that killed may be drawn a little after the death.
#define HIT_SLACK_TICKS 3

void myr_effect_list_add(myr_effect_list *list, myr_effect effect) {
    // If nobody has looked for this long, the old ones are of no use.
    if (list->count == MYR_PICTURE_EFFECTS) list->count = 0;
    list->items[list->count++] = effect;
}

static void make_room_for(myr_interpolator *interpolator, uint32_t handle) {
    interpolator->all =
        myr_grow_to_hold(interpolator->all, &interpolator->capacity, handle, sizeof *interpolator->all);
}

void myr_interpolator_init(myr_interpolator *interpolator, const myr_physics *physics,
                           myr_effect_list *effects) {
    *interpolator = (myr_interpolator){.physics = physics, .effects = effects};
    make_room_for(interpolator, 0);
}

void myr_interpolator_free(myr_interpolator *interpolator) {
    free(interpolator->all);
}

static const myr_kind *kind_of(const myr_interpolator *interpolator, const myr_interpolated_unit *unit) {
    return &interpolator->physics->defs->kinds[myr_flags_kind(unit->state.flags)];
}

static const myr_motion_limits *limits_of(const myr_interpolator *interpolator,
                                          const myr_interpolated_unit *unit) {
    return &interpolator->physics->limits[myr_flags_kind(unit->state.flags)];
}

myr_unit_pose myr_interpolated_pose(const myr_interpolator *interpolator, const myr_interpolated_unit *unit,
                                    double tick) {
    const myr_trajectory *trajectory = &unit->state.trajectory;
    myr_tick_range easing = unit->easing;
    myr_point velocity = myr_trajectory_velocity(trajectory), size = interpolator->physics->map_size;
    double ticks = MYR_CLAMP(tick - trajectory->tick, -MYR_TICK_HZ, MYR_TICK_HZ);
    double left = tick >= easing.until  ? 0
                  : tick <= easing.from ? 1
                                        : (easing.until - tick) / (easing.until - easing.from);
    double x = trajectory->at.x + velocity.x * ticks + unit->error_x * left;
    double y = trajectory->at.y + velocity.y * ticks + unit->error_y * left;
    double turned =
        myr_trajectory_turn(trajectory, limits_of(interpolator, unit)) * ticks + unit->error_turn * left;
    return (myr_unit_pose){
        .at = {(myr_fixed)MYR_CLAMP(x, 0, size.x - 1), (myr_fixed)MYR_CLAMP(y, 0, size.y - 1)},
        .velocity = velocity,
        .heading = (myr_angle)(trajectory->heading + (int32_t)turned)};
}

static void note_hit(myr_interpolated_unit *unit, myr_tick_range when) {
    unit->unexplained_hits = when.from > unit->damaged.until ? 1 : unit->unexplained_hits + 1;
    unit->damaged = (myr_tick_range){when.until, when.until + HIT_SLACK_TICKS};
}

static void arrive(myr_interpolator *interpolator, myr_interpolated_unit *unit, const myr_unit_change *change,
                   myr_tick_range when) {
    *unit = (myr_interpolated_unit){.live = true,
                                    .appears = (when.from + when.until) / 2,
                                    .vanishes = INFINITY,
                                    .shown_health = change->state.health,
                                    .aims_due = when.until,
                                    .state = change->state};
    for (uint32_t mount = 0; mount < MYR_MAX_TURRETS; mount++)
        unit->shown_aims[mount] = change->state.aims[mount].angle;
    unit->pose = myr_interpolated_pose(interpolator, unit, interpolator->tick);
    interpolator->handle_end = MYR_MAX(interpolator->handle_end, change->handle + 1);
    interpolator->slot_end = MYR_MAX(interpolator->slot_end, myr_id_slot(change->state.id) + 1);
}

static void ease_over(const myr_interpolator *interpolator, myr_interpolated_unit *unit,
                      myr_tick_range when) {
    unit->error_x = unit->error_y = unit->error_turn = 0;
    unit->easing = when;
    myr_unit_pose old = unit->pose, fresh = myr_interpolated_pose(interpolator, unit, when.from);
    unit->error_x = (float)(old.at.x - fresh.at.x);
    unit->error_y = (float)(old.at.y - fresh.at.y);
    unit->error_turn = (float)myr_turn_between(fresh.heading, old.heading);
}

static void leave(myr_interpolated_unit *unit, const myr_unit_change *change, myr_tick_range when) {
    if (!unit->live) return;
    unit->dies = change->fields & MYR_DIED;
    unit->vanishes = unit->dies ? change->death_tick : when.until;
    if (unit->dies) note_hit(unit, when);
}

static void vanish(const myr_interpolator *interpolator, myr_interpolated_unit *unit) {
    unit->live = false;
    if (!unit->dies) return;
    myr_unit_pose pose = myr_interpolated_pose(interpolator, unit, unit->vanishes);
    myr_effect_list_add(interpolator->effects,
                        (myr_effect){.type = MYR_EFFECT_DEATH,
                                     .kind = (uint8_t)myr_flags_kind(unit->state.flags),
                                     .player = (uint8_t)myr_flags_player(unit->state.flags),
                                     .tick = (uint32_t)unit->vanishes,
                                     .unit = unit->state.id,
                                     .at = pose.at,
                                     .angle = pose.heading});
}

void myr_interpolator_apply(myr_interpolator *interpolator, const myr_unit_change *change, uint32_t tick) {
    make_room_for(interpolator, change->handle);
    myr_interpolated_unit *unit = &interpolator->all[change->handle];
    myr_tick_range when = {fmin(interpolator->tick, tick), tick};
    // In a pause, a handle can be given up and taken again with no step between.
    if (unit->live && isfinite(unit->vanishes)) vanish(interpolator, unit);
    if (change->fields & MYR_LEFT) {
        leave(unit, change, when);
    } else if (unit->live && unit->state.id == change->state.id) {
        if (change->fields & MYR_HEALTH && change->state.health < unit->state.health) note_hit(unit, when);
        if (change->fields & MYR_AIMS) unit->aims_due = when.until;
        myr_unit_state_apply(&unit->state, change, interpolator->physics->defs);
        if (change->fields & MYR_MOTION) ease_over(interpolator, unit, when);
    } else if (change->fields == MYR_ALL_FIELDS) {
        arrive(interpolator, unit, change, when);
    }
}

static void move_hull(const myr_interpolator *interpolator, myr_interpolated_unit *unit, double tick) {
    if (tick >= unit->vanishes) {
        vanish(interpolator, unit);
        return;
    }
    myr_trajectory_advance(&unit->state.trajectory, (uint32_t)tick, limits_of(interpolator, unit),
                           interpolator->physics->map_size);
    unit->pose = myr_interpolated_pose(interpolator, unit, tick);
    if (!unit->unexplained_hits || tick >= unit->damaged.from) unit->shown_health = unit->state.health;
}

// First on to the angle that the server gave, then after the target.
static void turn_turret(const myr_interpolator *interpolator, myr_interpolated_unit *unit, uint32_t mount,
                        double tick) {
    myr_aim *aim = &unit->state.aims[mount];
    myr_angle *shown = &unit->shown_aims[mount];
    if (tick < unit->aims_due) {
        double share = (tick - interpolator->tick) / (unit->aims_due - interpolator->tick);
        *shown = (myr_angle)(*shown + (int32_t)(myr_turn_between(*shown, aim->angle) * share));
        return;
    }
    const myr_interpolated_unit *target = myr_interpolator_unit(interpolator, aim->target);
    const myr_turret_def *turret = &kind_of(interpolator, unit)->turrets[mount];
    myr_angle goal = aim->mode == MYR_RESTING ? unit->pose.heading : aim->angle;
    if (aim->mode == MYR_TRACKING && target->live) {
        myr_point offset = {target->pose.at.x - unit->pose.at.x, target->pose.at.y - unit->pose.at.y};
        goal = myr_lead_angle(turret, offset, target->pose.velocity);
    }
    aim->angle = myr_turret_turn(turret, aim->angle, goal,
                                 (float)(tick - MYR_MAX(interpolator->tick, unit->aims_due)));
    *shown = aim->angle;
}

void myr_interpolator_advance(myr_interpolator *interpolator, double tick) {
    myr_interpolated_unit *all = interpolator->all;
    for (myr_interpolated_unit *unit = all; unit < all + interpolator->handle_end; unit++)
        if (unit->live) move_hull(interpolator, unit, tick);
    for (myr_interpolated_unit *unit = all; unit < all + interpolator->handle_end; unit++)
        for (uint32_t mount = 0; unit->live && mount < kind_of(interpolator, unit)->turret_count; mount++)
            turn_turret(interpolator, unit, mount, tick);
    while (interpolator->handle_end && !all[interpolator->handle_end - 1].live) interpolator->handle_end--;
    interpolator->tick = tick;
}

void myr_interpolator_show(const myr_interpolator *interpolator, myr_units *units) {
    myr_units_clear(units);
    myr_units_widen_slots(units, interpolator->slot_end);
    for (const myr_interpolated_unit *unit = interpolator->all;
         unit < interpolator->all + interpolator->handle_end; unit++) {
        const myr_unit_state *state = &unit->state;
        if (!unit->live || interpolator->tick < unit->appears) continue;
        if (units->count == units->capacity) continue;
        uint32_t row = myr_units_add(units, state->id, unit->pose.at),
                 turrets = kind_of(interpolator, unit)->turret_count;
        units->flags[row] = state->flags;
        units->motion[row] =
            myr_motion(unit->pose.heading, MYR_CLAMP(state->trajectory.speed, 0, UINT16_MAX));
        units->step[row] = myr_step(unit->pose.velocity);
        units->health[row] = (int32_t)unit->shown_health * MYR_HEALTH_POINT;
        units->gun[row] = turrets ? unit->shown_aims[0] : unit->pose.heading;
        for (uint32_t mount = 1; mount < turrets; mount++)
            myr_unit_set_turret(units, row, mount, (myr_turret){.gun = unit->shown_aims[mount]});
    }
    myr_units_sort(units, NULL);
    myr_units_index(units, NULL);
}

void myr_interpolator_show_orders(const myr_interpolator *interpolator, myr_units *units,
                                  uint8_t *verb_of_slot) {
    for (const myr_interpolated_unit *unit = interpolator->all;
         unit < interpolator->all + interpolator->handle_end; unit++) {
        uint32_t row = unit->live ? myr_units_row(units, unit->state.id) : MYR_NO_ROW;
        if (row == MYR_NO_ROW) continue;
        verb_of_slot[myr_id_slot(unit->state.id)] = unit->state.verb;
        const myr_aim *aim = &unit->state.aims[0];
        const myr_interpolated_unit *target = myr_interpolator_unit(interpolator, aim->target);
        if (kind_of(interpolator, unit)->turret_count && aim->mode == MYR_TRACKING && target->live)
            units->target_row[row] = myr_units_row(units, target->state.id);
    }
}
