#include "client/replica/puppets.h"

#include "shared/base/memory.h"

#include <math.h>

// The hit that killed may be drawn a little after the death.
#define WOUND_SLACK_TICKS 3

void myr_effect_list_add(myr_effect_list *list, myr_effect effect) {
    // If nobody has looked for this long, the old ones are of no use.
    if (list->count == MYR_PICTURE_EFFECTS) list->count = 0;
    list->items[list->count++] = effect;
}

void myr_puppets_init(myr_puppets *puppets, const myr_physics *physics, myr_effect_list *effects) {
    *puppets = (myr_puppets){
        .physics = physics, .effects = effects, .all = MYR_RESERVE(myr_puppet, MYR_MAX_HELD_UNITS)};
}

void myr_puppets_free(myr_puppets *puppets) {
    myr_release(puppets->all);
}

static const myr_kind *kind_of(const myr_puppets *puppets, const myr_puppet *puppet) {
    return &puppets->physics->defs->kinds[myr_flags_kind(puppet->state.flags)];
}

static const myr_gait *gait_of(const myr_puppets *puppets, const myr_puppet *puppet) {
    return &puppets->physics->gaits[myr_flags_kind(puppet->state.flags)];
}

myr_pose myr_puppet_pose(const myr_puppets *puppets, const myr_puppet *puppet, double tick) {
    const myr_course *course = &puppet->state.course;
    myr_stretch easing = puppet->easing;
    myr_point velocity = myr_course_velocity(course), size = puppets->physics->map_size;
    double ticks = MYR_CLAMP(tick - course->tick, -MYR_TICK_HZ, MYR_TICK_HZ);
    double left = tick >= easing.until  ? 0
                  : tick <= easing.from ? 1
                                        : (easing.until - tick) / (easing.until - easing.from);
    double x = course->at.x + velocity.x * ticks + puppet->stray_x * left;
    double y = course->at.y + velocity.y * ticks + puppet->stray_y * left;
    double turned = myr_course_turn(course, gait_of(puppets, puppet)) * ticks + puppet->stray_turn * left;
    return (myr_pose){.at = {(myr_fixed)MYR_CLAMP(x, 0, size.x - 1), (myr_fixed)MYR_CLAMP(y, 0, size.y - 1)},
                      .velocity = velocity,
                      .heading = (myr_angle)(course->heading + (int32_t)turned)};
}

static void wound(myr_puppet *puppet, myr_stretch when) {
    puppet->wounds = when.from > puppet->wounded.until ? 1 : puppet->wounds + 1;
    puppet->wounded = (myr_stretch){when.until, when.until + WOUND_SLACK_TICKS};
}

static void arrive(myr_puppets *puppets, myr_puppet *puppet, const myr_unit_change *change,
                   myr_stretch when) {
    *puppet = (myr_puppet){.live = true,
                           .appears = (when.from + when.until) / 2,
                           .vanishes = INFINITY,
                           .shown_health = change->state.health,
                           .aims_due = when.until,
                           .state = change->state};
    for (uint32_t mount = 0; mount < MYR_MAX_TURRETS; mount++)
        puppet->shown_aims[mount] = change->state.aims[mount].angle;
    puppet->pose = myr_puppet_pose(puppets, puppet, puppets->tick);
    puppets->handle_end = MYR_MAX(puppets->handle_end, change->handle + 1);
}

static void ease_over(const myr_puppets *puppets, myr_puppet *puppet, myr_stretch when) {
    puppet->stray_x = puppet->stray_y = puppet->stray_turn = 0;
    puppet->easing = when;
    myr_pose old = puppet->pose, fresh = myr_puppet_pose(puppets, puppet, when.from);
    puppet->stray_x = (float)(old.at.x - fresh.at.x);
    puppet->stray_y = (float)(old.at.y - fresh.at.y);
    puppet->stray_turn = (float)myr_turn_between(fresh.heading, old.heading);
}

static void leave(myr_puppet *puppet, const myr_unit_change *change, myr_stretch when) {
    if (!puppet->live) return;
    puppet->dies = change->fields & MYR_DIED;
    puppet->vanishes = puppet->dies ? change->death_tick : when.until;
    if (puppet->dies) wound(puppet, when);
}

static void vanish(const myr_puppets *puppets, myr_puppet *puppet) {
    puppet->live = false;
    if (!puppet->dies) return;
    myr_pose pose = myr_puppet_pose(puppets, puppet, puppet->vanishes);
    myr_effect_list_add(puppets->effects,
                        (myr_effect){.type = MYR_EFFECT_DEATH,
                                     .kind = (uint8_t)myr_flags_kind(puppet->state.flags),
                                     .player = (uint8_t)myr_flags_player(puppet->state.flags),
                                     .tick = (uint32_t)puppet->vanishes,
                                     .unit = puppet->state.id,
                                     .at = pose.at,
                                     .angle = pose.heading});
}

void myr_puppets_apply(myr_puppets *puppets, const myr_unit_change *change, uint32_t tick) {
    myr_puppet *puppet = &puppets->all[change->handle];
    myr_stretch when = {fmin(puppets->tick, tick), tick};
    // In a pause, a handle can be given up and taken again with no step between.
    if (puppet->live && isfinite(puppet->vanishes)) vanish(puppets, puppet);
    if (change->fields & MYR_LEFT) {
        leave(puppet, change, when);
    } else if (puppet->live && puppet->state.id == change->state.id) {
        if (change->fields & MYR_HEALTH && change->state.health < puppet->state.health) wound(puppet, when);
        if (change->fields & MYR_AIMS) puppet->aims_due = when.until;
        myr_unit_state_apply(&puppet->state, change, puppets->physics->defs);
        if (change->fields & MYR_MOTION) ease_over(puppets, puppet, when);
    } else if (change->fields == MYR_ALL_FIELDS) {
        arrive(puppets, puppet, change, when);
    }
}

static void move_hull(const myr_puppets *puppets, myr_puppet *puppet, double tick) {
    if (tick >= puppet->vanishes) {
        vanish(puppets, puppet);
        return;
    }
    myr_course_advance(&puppet->state.course, (uint32_t)tick, gait_of(puppets, puppet),
                       puppets->physics->map_size);
    puppet->pose = myr_puppet_pose(puppets, puppet, tick);
    if (!puppet->wounds || tick >= puppet->wounded.from) puppet->shown_health = puppet->state.health;
}

// First on to the angle that the server gave, then after the target.
static void turn_turret(const myr_puppets *puppets, myr_puppet *puppet, uint32_t mount, double tick) {
    myr_aim *aim = &puppet->state.aims[mount];
    myr_angle *shown = &puppet->shown_aims[mount];
    if (tick < puppet->aims_due) {
        double share = (tick - puppets->tick) / (puppet->aims_due - puppets->tick);
        *shown = (myr_angle)(*shown + (int32_t)(myr_turn_between(*shown, aim->angle) * share));
        return;
    }
    const myr_puppet *target = &puppets->all[aim->target];
    const myr_turret_def *turret = &kind_of(puppets, puppet)->turrets[mount];
    myr_angle goal = aim->mode == MYR_RESTING ? puppet->pose.heading : aim->angle;
    if (aim->mode == MYR_TRACKING && target->live) {
        myr_point offset = {target->pose.at.x - puppet->pose.at.x, target->pose.at.y - puppet->pose.at.y};
        goal = myr_lead_angle(turret, offset, target->pose.velocity);
    }
    aim->angle =
        myr_turret_turn(turret, aim->angle, goal, (float)(tick - MYR_MAX(puppets->tick, puppet->aims_due)));
    *shown = aim->angle;
}

void myr_puppets_advance(myr_puppets *puppets, double tick) {
    myr_puppet *all = puppets->all;
    for (myr_puppet *puppet = all; puppet < all + puppets->handle_end; puppet++)
        if (puppet->live) move_hull(puppets, puppet, tick);
    for (myr_puppet *puppet = all; puppet < all + puppets->handle_end; puppet++)
        for (uint32_t mount = 0; puppet->live && mount < kind_of(puppets, puppet)->turret_count; mount++)
            turn_turret(puppets, puppet, mount, tick);
    while (puppets->handle_end && !all[puppets->handle_end - 1].live) puppets->handle_end--;
    puppets->tick = tick;
}

void myr_puppets_show(const myr_puppets *puppets, myr_units *units) {
    myr_units_clear(units);
    for (const myr_puppet *puppet = puppets->all; puppet < puppets->all + puppets->handle_end; puppet++) {
        const myr_unit_state *state = &puppet->state;
        if (!puppet->live || puppets->tick < puppet->appears) continue;
        if (units->count == units->capacity || myr_id_slot(state->id) >= units->slot_count) continue;
        uint32_t row = myr_units_add(units, state->id, puppet->pose.at),
                 turrets = kind_of(puppets, puppet)->turret_count;
        units->flags[row] = state->flags;
        units->motion[row] = myr_motion(puppet->pose.heading, MYR_CLAMP(state->course.speed, 0, UINT16_MAX));
        units->step[row] = myr_step(puppet->pose.velocity);
        units->health[row] = (int32_t)puppet->shown_health * MYR_HEALTH_POINT;
        units->gun[row] = turrets ? puppet->shown_aims[0] : puppet->pose.heading;
        for (uint32_t mount = 1; mount < turrets; mount++)
            myr_unit_set_turret(units, row, mount, (myr_turret){.gun = puppet->shown_aims[mount]});
    }
    myr_units_sort(units, NULL);
    myr_units_index(units, NULL);
}
