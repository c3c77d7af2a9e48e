#include "server/stream/corrections.h"

#include <math.h>
#include <stdlib.h>

// Errors count in tolerances, and one is enough to be due.
#define ARRIVAL_ERROR 64.0F
#define DEPARTURE_ERROR 512.0F
#define LOST_ERROR 2.0F
#define FLAGS_ERROR 8.0F
#define HEALTH_ERROR 1.5F
#define OFF_SCREEN_WEIGHT 0.25F
#define RIDE_ALONG_ERROR 0.6F // a field this far off is cheaper now than on its own later

enum { RANKS = 64, RANKS_PER_DOUBLING = 4, ARRIVAL_COST = 3 };

typedef struct {
    float motion, aims;
} errors;

static float turn_error(myr_angle a, myr_angle b, float tolerance) {
    return (float)abs(myr_turn_between(a, b)) / tolerance;
}

static errors measure(const myr_observation_context *observer, const myr_held_unit *unit,
                      const myr_tolerance *tolerance) {
    const myr_frame *frame = observer->snapshot->frame;
    const myr_unit_state *sent = &unit->sent;
    float place = sqrtf((float)myr_distance_squared(sent->trajectory.at, unit->now.at)) / tolerance->place;
    float heading =
        turn_error(sent->trajectory.heading, myr_motion_heading(unit->now.motion), tolerance->angle);
    errors found = {.motion = MYR_MAX(place, heading)};
    for (uint32_t mount = 0; mount < frame->defs->kinds[myr_flags_kind(sent->flags)].turret_count; mount++) {
        uint32_t gun =
            mount ? myr_unit_turret(&frame->units, unit->row, mount).gun : frame->units.gun[unit->row];
        float error = turn_error(sent->aims[mount].angle, (myr_angle)gun, tolerance->angle);
        found.aims = MYR_MAX(found.aims, error);
    }
    return found;
}

// Returns the worst error, or zero if nothing is due.
static float worst_error(const myr_observation_context *observer, const myr_held_unit *unit,
                         const myr_tolerance *tolerance, float weight, uint32_t *fields) {
    errors found = measure(observer, unit, tolerance);
    float worst = MYR_MAX(found.motion, found.aims) * weight;
    *fields = unit->lost_fields;
    if (myr_observe_health(observer, unit) != unit->sent.health) *fields |= MYR_HEALTH;
    uint32_t flags = myr_observe_flags(observer, unit);
    if (flags != unit->sent.flags || myr_observe_verb(observer, unit, flags) != unit->sent.verb)
        *fields |= MYR_FLAGS;
    if (!*fields && worst < 1) return 0;

    float status = *fields & MYR_FLAGS ? FLAGS_ERROR
                   : unit->lost_fields ? LOST_ERROR
                   : *fields           ? HEALTH_ERROR
                                       : 0;
    if (found.motion * weight >= RIDE_ALONG_ERROR) *fields |= MYR_MOTION;
    if (found.aims * weight >= RIDE_ALONG_ERROR) *fields |= MYR_AIMS;
    return MYR_MAX(worst, status);
}

static bool is_on_screen(const myr_interest *interest, const myr_held_unit *unit) {
    return interest->view.whole || myr_box_holds(interest->screen, unit->now.at);
}

// Waiting raises an error's rank, so that nothing starves.
static uint8_t rank_of(float error, uint32_t waited) {
    float rank = log2f(error) * RANKS_PER_DOUBLING + (float)waited;
    return (uint8_t)MYR_CLAMP(rank, 0, RANKS - 1);
}

void myr_corrections_find(myr_corrections *corrections, myr_replicated_set *replicated_set,
                          const myr_observation_context *observer, const myr_interest *interest) {
    corrections->due_count = corrections->missing = 0;
    for (uint32_t handle = 0; handle < replicated_set->handle_end; handle++) {
        myr_held_unit *unit = &replicated_set->units[handle];
        float weight = is_on_screen(interest, unit) ? 1 : OFF_SCREEN_WEIGHT, error = 0;
        uint32_t fields = MYR_ALL_FIELDS;
        if (unit->state == MYR_HELD) {
            myr_extrapolate_sent(observer, unit);
            error = worst_error(observer, unit, &interest->tolerance, weight, &fields);
        } else if (unit->state == MYR_ARRIVING) {
            corrections->missing += is_on_screen(interest, unit);
            error = ARRIVAL_ERROR * weight * weight;
        } else if (unit->state == MYR_LEAVING) {
            fields = MYR_LEFT | (unit->death_tick ? MYR_DIED : 0);
            error = DEPARTURE_ERROR;
        }
        if (error > 0)
            corrections->due[corrections->due_count++] =
                (myr_correction){handle, (uint8_t)fields, rank_of(error, unit->waited)};
        unit->waited = error > 0 ? (uint8_t)MYR_MIN(unit->waited + 1, RANKS) : 0;
    }
}

// In ordinary corrections.
static double cost_of(const myr_held_unit *unit) {
    return unit->state == MYR_ARRIVING ? ARRIVAL_COST : unit->state == MYR_LEAVING ? 0.25 : 1;
}

// The lowest rank that gets served, and through `room`, how much of that rank does.
static uint32_t lowest_rank(const myr_corrections *corrections, const myr_replicated_set *replicated_set,
                            double *room) {
    double costs[RANKS] = {0};
    for (const myr_correction *due = corrections->due; due < corrections->due + corrections->due_count; due++)
        costs[due->rank] += cost_of(&replicated_set->units[due->handle]);
    uint32_t rank = RANKS - 1;
    for (; rank > 0 && costs[rank] < *room; rank--) *room -= costs[rank];
    return rank;
}

static void describe(const myr_observation_context *observer, const myr_held_unit *unit,
                     myr_unit_change *change) {
    myr_unit_state *state = &change->state;
    change->death_tick = unit->death_tick;
    if (change->fields & MYR_LEFT) return;
    state->id = unit->id;
    state->flags = myr_observe_flags(observer, unit);
    state->verb = myr_observe_verb(observer, unit, state->flags);
    state->health = myr_observe_health(observer, unit);
    if (change->fields & MYR_MOTION) state->trajectory = myr_observe_trajectory(observer, unit);
    if (!(change->fields & MYR_AIMS)) return;
    for (uint32_t mount = 0;
         mount < observer->snapshot->frame->defs->kinds[myr_flags_kind(state->flags)].turret_count; mount++)
        state->aims[mount] = myr_observe_aim(observer, unit, mount);
}

static bool send_correction(myr_correction due, myr_held_unit *unit, const myr_observation_context *observer,
                            myr_downlink *link) {
    myr_packet_record record;
    record.type = MYR_UNIT_RECORD;
    record.change = (myr_unit_change){.handle = due.handle, .fields = due.fields};
    // Until its arrival is settled, there is nothing to code a part of a unit against.
    if (!(due.fields & MYR_LEFT) && !myr_baseline_unit(&link->baseline, due.handle)->id)
        record.change.fields = MYR_ALL_FIELDS;
    describe(observer, unit, &record.change);
    if (!myr_downlink_put(link, &record)) return false;
    myr_unit_state_apply(&unit->sent, &record.change, observer->snapshot->frame->defs);
    unit->state = due.fields & MYR_LEFT ? MYR_REMOVAL_SENT : MYR_HELD;
    unit->lost_fields = unit->waited = 0;
    return true;
}

void myr_corrections_send(myr_corrections *corrections, myr_replicated_set *replicated_set,
                          const myr_observation_context *observer, const myr_interest *interest,
                          myr_downlink *link) {
    double left = myr_downlink_left(link), room = left / corrections->bytes_each, spent = 0;
    uint32_t lowest = lowest_rank(corrections, replicated_set, &room), count = corrections->due_count,
             first = 0;
    while (first < count && corrections->due[first].handle < corrections->next_handle) first++;
    corrections->next_handle = 0;

    for (uint32_t i = 0; i < count; i++) {
        myr_correction due = corrections->due[(first + i) % count];
        myr_held_unit *unit = &replicated_set->units[due.handle];
        if (due.rank < lowest || (due.rank == lowest && room <= 0)) continue;
        double cost = cost_of(unit);
        bool was_missing = unit->state == MYR_ARRIVING && is_on_screen(interest, unit);
        if (!send_correction(due, unit, observer, link)) {
            corrections->next_handle = due.handle;
            break;
        }
        corrections->missing -= was_missing;
        room -= due.rank == lowest ? cost : 0;
        spent += cost;
    }
    // A fixed weight for the past keeps a few odd corrections from upsetting the mean.
    const double past = 50;
    double bytes = left - myr_downlink_left(link);
    corrections->bytes_each = MYR_CLAMP((corrections->bytes_each * past + bytes) / (past + spent), 0.5, 32);
}
