// Turns an order for a group into a leg for each of its units.
#include "server/sim/systems/formation.h"
#include "server/sim/systems/legs.h"
#include "shared/base/sort.h"
#include "shared/world/site.h"

#include <math.h>

void myr_sort_rows_by_id(myr_sim *sim, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        sim->sort_keys[i] = (uint64_t)sim->frame.units.id[rows[i]] << 32 | rows[i];
    myr_sort_keys_by_high_half(sim->sort_keys, sim->sort_spare, count);
    for (uint32_t i = 0; i < count; i++) rows[i] = (uint32_t)sim->sort_keys[i];
}

static bool can_obey(const myr_kind *kind, const myr_order *order) {
    switch (order->verb) {
    case MYR_STOP: return true;
    case MYR_ATTACK: return kind->turret_count;
    case MYR_BUILD:
        return kind->components & MYR_BUILDER && order->kind < MYR_MAX_KINDS && kind->makes[order->kind];
    default: return kind->components & MYR_MOBILE;
    }
}

static uint32_t keep_those_who_can(const myr_sim *sim, const myr_order *order, uint32_t *rows,
                                   uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = rows[i];
        if (sim->frame.units.flags[row] & MYR_UNFINISHED || !can_obey(myr_kind_of(sim, row), order)) continue;
        rows[i] = rows[kept];
        rows[kept++] = row;
    }
    return kept;
}

static bool is_queued(const myr_sim *sim, const myr_order *order, uint32_t row) {
    return order->queue && sim->frame.units.flags[row] & MYR_BUSY;
}

static myr_leg *last_leg(myr_sim *sim, uint32_t row) {
    return myr_plan_last_leg(&sim->plans, myr_id_slot(sim->frame.units.id[row]));
}

static myr_point starting_place(myr_sim *sim, const myr_order *order, uint32_t row) {
    return is_queued(sim, order, row) ? last_leg(sim, row)->goal : myr_unit_at(&sim->frame.units, row);
}

static float group_speed(const myr_sim *sim, const myr_order *order, const uint32_t *rows, uint32_t count) {
    float slowest = MYR_MAX_SPEED;
    for (uint32_t i = 0; i < count && order->keep_pace; i++)
        if (myr_kind_of(sim, rows[i])->components & MYR_MOBILE)
            slowest = MYR_MIN(slowest, myr_kind_of(sim, rows[i])->speed);
    return slowest;
}

static uint8_t pace_for(const myr_sim *sim, uint32_t row, float speed) {
    float own = myr_kind_of(sim, row)->speed;
    return own > speed ? (uint8_t)MYR_MAX(MYR_FULL_PACE * speed / own + 0.5F, 1.0F) : MYR_FULL_PACE;
}

static void send_to_point(myr_sim *sim, const myr_order *order, const uint32_t *rows, uint32_t count) {
    myr_point *places = sim->places;
    for (uint32_t i = 0; i < count; i++) places[i] = starting_place(sim, order, rows[i]);
    myr_formation formation = myr_form_up(sim, order, rows, places, count);
    float speed = group_speed(sim, order, rows, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = rows[i];
        myr_leg leg = {.verb = order->verb,
                       .pace = pace_for(sim, row, speed),
                       .group = (uint16_t)((formation.radius + MYR_TILE - 1) / MYR_TILE),
                       .goal = places[i],
                       .destination = formation.centre};
        // A patrol needs a way back, unless this only adds a point to one.
        bool needs_return = order->verb == MYR_PATROL &&
                            !(is_queued(sim, order, row) && last_leg(sim, row)->verb == MYR_PATROL);
        myr_leg back = leg;
        if (needs_return) back.goal = starting_place(sim, order, row);
        back.destination = formation.origin;
        myr_give_leg(sim, row, leg, order->queue);
        if (needs_return) myr_give_leg(sim, row, back, true);
    }
}

// Where the player believes the target to be. False if they cannot know of it.
static bool locate_target(myr_sim *sim, const myr_order *order, myr_point *at) {
    uint32_t row = myr_sim_row(sim, order->target), team = sim->frame.players[order->player].team;
    if (row != MYR_NO_ROW) {
        *at = myr_unit_at(&sim->frame.units, row);
        if (myr_flags_team(sim->frame.units.flags[row]) == team) return order->verb == MYR_GUARD;
        if (!sim->frame.fog || myr_sight_teams_at(myr_sim_sight(sim), *at, (myr_team_mask)(1U << team)))
            return true;
    }
    for (uint32_t i = 0; i < sim->frame.building_count; i++) {
        const myr_building *building = &sim->frame.buildings[i];
        *at = building->at;
        if (building->id == order->target && building->known_to >> team & 1) return order->verb == MYR_ATTACK;
    }
    return false;
}

static void send_to_target(myr_sim *sim, const myr_order *order, const uint32_t *rows, uint32_t count) {
    myr_leg leg = {.verb = order->verb, .subject = order->target};
    if (!locate_target(sim, order, &leg.goal)) return;
    leg.destination = leg.goal;
    if (order->verb == MYR_GUARD) leg.group = (uint16_t)sqrt(count / 4.0); // the radius that the escort fills
    float speed = group_speed(sim, order, rows, count);
    sim->has_pursuits = true;
    for (uint32_t i = 0; i < count; i++) {
        leg.pace = pace_for(sim, rows[i], speed);
        myr_give_leg(sim, rows[i], leg, order->queue);
    }
}

static void send_to_build(myr_sim *sim, const myr_order *order, const uint32_t *rows, uint32_t count) {
    const myr_map *map = sim->frame.map;
    myr_site site =
        myr_site_snap(map, &sim->frame.defs->kinds[order->kind], myr_point_within(order->point, map->size));
    myr_point at = myr_point_within(myr_site_centre(site), map->size);
    myr_leg leg = {
        .verb = MYR_BUILD, .pace = MYR_FULL_PACE, .subject = order->kind, .goal = at, .destination = at};
    for (uint32_t i = 0; i < count; i++) myr_give_leg(sim, rows[i], leg, order->queue);
}

void myr_command_rows(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    count = keep_those_who_can(sim, order, rows, count);
    // An order that the queues have no room for is dropped whole.
    if (!count || ((order->queue || order->verb == MYR_PATROL) && myr_plans_room(&sim->plans) < 2 * count))
        return;
    switch (order->verb) {
    case MYR_MOVE:
    case MYR_ATTACK_MOVE:
    case MYR_PATROL:
        myr_sort_rows_by_id(sim, rows, count);
        send_to_point(sim, order, rows, count);
        break;
    case MYR_ATTACK:
    case MYR_GUARD: send_to_target(sim, order, rows, count); break;
    case MYR_BUILD: send_to_build(sim, order, rows, count); break;
    case MYR_STOP:
        for (uint32_t i = 0; i < count; i++) myr_stop_unit(sim, rows[i]);
        break;
    default: break;
    }
}
