#include "server/sim/combat/firing.h"

#include "server/sim/combat/line_of_fire.h"
#include "server/sim/world/random_streams.h"

#include <math.h>

void myr_launch_shots(myr_sim *sim, myr_combat_scratch *scratch) {
    if (!scratch->shot_count) return;
    uint32_t first =
        atomic_fetch_add_explicit(&sim->combat->shot_count, scratch->shot_count, memory_order_relaxed);
    for (uint32_t i = 0; i < scratch->shot_count; i++) {
        const myr_shot *shot = &scratch->shots[i];
        sim->frame.events.shots[first + i] = *shot;
        myr_shells_set(&sim->combat->shells, sim->combat->shells.count + first + i, shot,
                       sim->frame.players[shot->player].team);
    }
    scratch->shot_count = 0;
}

static uint16_t flight_px(const myr_sim *sim, const myr_turret_def *weapon, const myr_shot *shot,
                          float aim_squared) {
    if (weapon->arcs) return (uint16_t)MYR_MIN(sqrtf(aim_squared) / MYR_PX, weapon->range);
    if (!sim->frame.map->tiles || shot->at_aircraft || sim->tables.flies[shot->kind])
        return (uint16_t)weapon->range;
    myr_point end = myr_advance(shot->from, shot->angle, myr_from_px(weapon->range));
    myr_fixed to_wall = myr_distance_to_wall(sim->frame.map, shot->from, end);
    return (uint16_t)MYR_MIN(to_wall / MYR_PX, (int32_t)weapon->range);
}

// A reload between two ticks takes now the one and now the other, so that its mean is as defined.
static uint32_t reload_ticks(const myr_sim *sim, uint32_t steps, const myr_shot *shot) {
    if (steps % MYR_RELOAD_STEPS)
        steps += myr_random_below(
            myr_random(sim->match.seed, shot->tick, shot->source, MYR_FOR_RELOAD + shot->mount),
            MYR_RELOAD_STEPS);
    return steps / MYR_RELOAD_STEPS;
}

void myr_fire(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, float aim_distance_squared,
              myr_combat_scratch *scratch) {
    // The pool has room to spare. Should it ever fill, all wait, so that nobody's turn depends on their row.
    if (sim->combat->shells.count + sim->alive * sim->present.most_turrets > sim->combat->shells.capacity)
        return;
    myr_shooter shooter = myr_shooter_at(turrets, row);
    if (!myr_can_fire_at(sim, &shooter, turrets->target_row[row])) {
        turrets->gun[row] &= ~(uint32_t)MYR_GUN_ENGAGED;
        return;
    }
    const myr_turret_tables *tables = &sim->tables.turrets[shooter.mount];
    uint32_t kind = myr_flags_kind(shooter.flags), cone = (uint32_t)tables->spread[kind];
    uint32_t random =
        myr_random(sim->match.seed, sim->frame.tick, turrets->id[row], MYR_FOR_SPREAD + shooter.mount);
    myr_shot *shot = &scratch->shots[scratch->shot_count++];
    *shot =
        (myr_shot){.tick = sim->frame.tick + 1,
                   .source = turrets->id[row],
                   .from = shooter.at,
                   .angle = (myr_angle)(turrets->gun[row] + myr_random_below(random, cone + 1) - cone / 2),
                   .kind = (uint8_t)kind,
                   .mount = (uint8_t)shooter.mount,
                   .player = (uint8_t)myr_flags_player(shooter.flags),
                   .at_aircraft = sim->present.has_aircraft &&
                                  sim->frame.units.flags[turrets->target_row[row]] & MYR_AIRBORNE};
    shot->distance_px = flight_px(sim, myr_weapon_of(sim, &shooter), shot, aim_distance_squared);
    turrets->gun[row] |= reload_ticks(sim, (uint32_t)tables->reload[kind], shot) << MYR_GUN_RELOAD_SHIFT;
    if (scratch->shot_count == MYR_SHOT_BUFFER) myr_launch_shots(sim, scratch);
}
