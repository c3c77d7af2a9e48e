#include "shared/stream/baseline.h"

#include "shared/base/memory.h"

#include <stdlib.h>

void myr_baseline_init(myr_baseline *baseline, const myr_physics *physics) {
    *baseline =
        (myr_baseline){.physics = physics, .pool = MYR_RESERVE(myr_sent_packet, MYR_MAX_PACKETS_IN_FLIGHT)};
}

void myr_baseline_free(myr_baseline *baseline) {
    myr_release(baseline->pool);
    free(baseline->units);
}

myr_sent_packet *myr_baseline_open(myr_baseline *baseline, uint32_t number) {
    myr_sent_packet **place = &baseline->receipts[number % MYR_MAX_PACKETS_IN_FLIGHT];
    MYR_ASSERT(number - baseline->settled < MYR_MAX_PACKETS_IN_FLIGHT && !*place);
    myr_sent_packet *sent_packet =
        baseline->spares ? baseline->spares : &baseline->pool[baseline->pool_used++];
    baseline->spares = sent_packet->next_spare;
    sent_packet->change_count = sent_packet->launch_count = 0;
    sent_packet->learnt = (myr_context_set){0};
    sent_packet->model = baseline->model;
    *place = sent_packet;
    return sent_packet;
}

const myr_sent_packet *myr_baseline_oldest(const myr_baseline *baseline) {
    return baseline->receipts[baseline->settled % MYR_MAX_PACKETS_IN_FLIGHT];
}

void myr_unit_state_apply(myr_unit_state *state, const myr_unit_change *change, const myr_defs *defs) {
    const myr_unit_state *from = &change->state;
    state->id = change->fields & MYR_LEFT ? 0 : from->id;
    if (change->fields & MYR_MOTION) state->trajectory = from->trajectory;
    if (change->fields & MYR_HEALTH) state->health = from->health;
    if (change->fields & MYR_FLAGS) state->flags = from->flags;
    if (change->fields & MYR_FLAGS) state->verb = from->verb;
    if (change->fields & MYR_AIMS)
        for (uint32_t mount = 0; mount < defs->kinds[myr_flags_kind(from->flags)].turret_count; mount++)
            state->aims[mount] = from->aims[mount];
}

void myr_baseline_settle(myr_baseline *baseline, bool received) {
    myr_sent_packet **place = &baseline->receipts[baseline->settled++ % MYR_MAX_PACKETS_IN_FLIGHT],
                    *sent_packet = *place;
    if (!sent_packet) return;
    if (received) {
        myr_model_adopt(&baseline->model, &sent_packet->model, sent_packet->learnt);
        for (const myr_unit_change *change = sent_packet->changes;
             change < sent_packet->changes + sent_packet->change_count; change++) {
            baseline->units = myr_grow_to_hold(baseline->units, &baseline->unit_capacity, change->handle,
                                               sizeof *baseline->units);
            myr_unit_state_apply(&baseline->units[change->handle], change, baseline->physics->defs);
        }
    }
    *place = NULL;
    sent_packet->next_spare = baseline->spares;
    baseline->spares = sent_packet;
}
