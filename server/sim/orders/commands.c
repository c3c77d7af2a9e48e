// What the verbs do at the moment when they are given.
#include "server/sim/orders/handlers.h"

#include "server/sim/movement/group_move.h"
#include "server/sim/orders/selectors.h"
#include "server/sim/world/buildings.h"
#include "server/sim/world/seen_deaths.h"
#include "server/sim/world/unit_orders.h"
#include "server/sim/world/visibility.h"
#include "shared/world/site.h"

#include <math.h>

// A scenario's orders are not the player's, who is not told about them.
static bool refuse(const myr_sim *sim, const myr_order *order, myr_order_refusal why) {
    if (order->selector != MYR_BY_TAG) myr_report_refusal(sim, order, why);
    return false;
}

// Where the player believes the target to be. False if they cannot know of it, or it is no target for the
// verb.
static bool locate_target(myr_sim *sim, const myr_order *order, myr_point *at) {
    uint32_t row = myr_sim_row(sim, order->target), team = sim->frame.players[order->player].team;
    if (row != MYR_NO_ROW) {
        *at = myr_unit_at(&sim->frame.units, row);
        if (myr_flags_team(sim->frame.units.flags[row]) == team)
            return order->verb != MYR_ATTACK || refuse(sim, order, MYR_TARGET_IS_FRIEND);
        if (myr_team_sees_point(sim, team, *at))
            return order->verb != MYR_REPAIR || refuse(sim, order, MYR_TARGET_IS_ENEMY);
    }
    const myr_building *building = myr_building_record(&sim->frame, order->target);
    if (!building || !(building->known_to >> team & 1) || order->verb != MYR_ATTACK)
        return refuse(sim, order, MYR_TARGET_UNKNOWN);
    *at = building->at;
    return true;
}

// A target without a row is a building that the team remembers.
static uint32_t keep_those_who_can_hit(myr_sim *sim, myr_id target, uint32_t *rows, uint32_t count) {
    uint32_t row = myr_sim_row(sim, target), kept = 0;
    uint32_t height =
        row != MYR_NO_ROW && sim->frame.units.flags[row] & MYR_AIRBORNE ? MYR_HITS_AIR : MYR_HITS_SURFACE;
    for (uint32_t i = 0; i < count; i++)
        if (myr_kind_hits(myr_kind_of(sim, rows[i])) & height) rows[kept++] = rows[i];
    return kept;
}

void myr_send_to_target(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    myr_unit_order given = {.verb = order->verb, .subject = order->target};
    if (!locate_target(sim, order, &given.goal)) return;
    if (order->verb == MYR_ATTACK) count = keep_those_who_can_hit(sim, order->target, rows, count);
    if (!count) {
        myr_report_refusal(sim, order, MYR_NOBODY_CAN_HIT);
        return;
    }
    given.destination = given.goal;
    given.group = (uint16_t)sqrt(count / 4.0);        // the radius that they fill
    sim->has_pursuits = sim->has_attack_moves = true; // an attack becomes one if its target is lost
    if (order->verb == MYR_ATTACK) myr_note_target(sim, order->target);
    myr_hand_out(sim, order, given, rows, NULL, count);
}

void myr_send_to_build(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    const myr_map *map = sim->frame.map;
    myr_site site =
        myr_site_snap(map, &sim->frame.defs->kinds[order->kind], myr_point_within(order->point, map->size));
    myr_point at = myr_point_within(myr_site_centre(site), map->size);
    myr_unit_order given = {
        .verb = MYR_BUILD, .pace = MYR_FULL_PACE, .subject = order->kind, .goal = at, .destination = at};
    for (uint32_t i = 0; i < count; i++) myr_give_order(sim, rows[i], given, order->queue);
}

static void set_flag(myr_units *units, const uint32_t *rows, uint32_t count, uint32_t flag, bool on) {
    for (uint32_t i = 0; i < count; i++)
        units->flags[rows[i]] = (units->flags[rows[i]] & ~flag) | (on ? flag : 0);
}

// A selection or control group becomes these rows, or with `queue` gains them.
static void replace_flagged(myr_units *units, const myr_order *order, const uint32_t *rows, uint32_t count,
                            uint32_t flag) {
    uint32_t marked = myr_unit_flags(0, order->player, 0) | flag, *unit_flags = units->flags;
    for (uint32_t row = 0, end = order->queue ? 0 : units->count; row < end; row++)
        if ((unit_flags[row] & (MYR_FLAGS_PLAYER | flag)) == marked) unit_flags[row] &= ~flag;
    set_flag(units, rows, count, flag, true);
}

static void set_fire_state(myr_sim *sim, uint32_t row, uint8_t verb) {
    set_flag(&sim->frame.units, &row, 1, MYR_HOLDING_FIRE, verb == MYR_HOLD_FIRE);
}

void myr_give_instant_order(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    for (const uint32_t *row = rows; row < rows + count; row++) {
        if (order->queue && sim->frame.units.flags[*row] & MYR_BUSY) {
            // It has the place of the order before, from which a later one sets off.
            myr_unit_order given = *myr_queue_last(&sim->queues, myr_id_slot(sim->frame.units.id[*row]));
            given.verb = order->verb;
            given.subject = 0;
            myr_give_order(sim, *row, given, true);
        } else if (order->verb == MYR_STOP) {
            myr_stop_unit(sim, *row);
        } else {
            set_fire_state(sim, *row, order->verb);
        }
    }
}

void myr_finish_instant_orders(myr_sim *sim, uint32_t row) {
    myr_unit_order *order = &myr_nav_of(sim, row)->order;
    while (myr_is_instant(order->verb)) {
        if (order->verb != MYR_STOP) set_fire_state(sim, row, order->verb);
        order->verb = MYR_MOVE; // so that its group's latecomers can tell that it has arrived
        myr_finish_order(sim, row);
    }
}

void myr_set_selection(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    replace_flagged(&sim->frame.units, order, rows, count, MYR_SELECTED);
}

void myr_remove_from_selection(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    (void)order;
    set_flag(&sim->frame.units, rows, count, MYR_SELECTED, false);
}

void myr_set_control_group(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    replace_flagged(&sim->frame.units, order, rows, count, myr_group_flag(order->number));
}

void myr_set_stance(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    bool manoeuvres = order->number == MYR_MANOEUVRE_STANCE;
    if (manoeuvres) sim->has_manoeuvres = sim->has_pursuits = true;
    set_flag(&sim->frame.units, rows, count, MYR_MANOEUVRES, manoeuvres);
}

void myr_resign(myr_sim *sim, const myr_order *order) {
    sim->frame.players[order->player].defeated = true;
}

void myr_set_bot(myr_sim *sim, const myr_order *order) {
    if (order->number <= MYR_RUSH_BOT) sim->frame.players[order->player].bot = (uint8_t)order->number;
}

// A point near the objective's own middle keeps the reinforcements there.
void myr_set_objective_rally(myr_sim *sim, const myr_order *order) {
    if (order->number >= sim->frame.objectives.count) return;
    myr_objective *objective = &sim->frame.objectives.list[order->number];
    if (!objective->reinforces || objective->holder != order->player) return;
    myr_point point = myr_point_within(order->point, sim->frame.map->size);
    objective->has_rally = myr_distance(point, objective->at) > objective->radius / 4;
    objective->rally = objective->has_rally ? point : (myr_point){0};
}
