#include "shared/stream/ledger.h"

#include "shared/base/memory.h"

void myr_ledger_init(myr_ledger *ledger, const myr_physics *physics) {
    *ledger = (myr_ledger){.physics = physics,
                           .units = MYR_RESERVE(myr_unit_state, MYR_MAX_HELD_UNITS),
                           .pool = MYR_RESERVE(myr_receipt, MYR_MAX_PACKETS_IN_FLIGHT)};
}

void myr_ledger_free(myr_ledger *ledger) {
    myr_release(ledger->pool);
    myr_release(ledger->units);
}

myr_receipt *myr_ledger_open(myr_ledger *ledger, uint32_t number) {
    myr_receipt **place = &ledger->receipts[number % MYR_MAX_PACKETS_IN_FLIGHT];
    MYR_ASSERT(number - ledger->settled < MYR_MAX_PACKETS_IN_FLIGHT && !*place);
    myr_receipt *receipt = ledger->spares ? ledger->spares : &ledger->pool[ledger->pool_used++];
    ledger->spares = receipt->next_spare;
    receipt->change_count = receipt->launch_count = 0;
    receipt->learnt = (myr_context_set){0};
    receipt->model = ledger->model;
    *place = receipt;
    return receipt;
}

const myr_receipt *myr_ledger_oldest(const myr_ledger *ledger) {
    return ledger->receipts[ledger->settled % MYR_MAX_PACKETS_IN_FLIGHT];
}

void myr_unit_state_apply(myr_unit_state *state, const myr_unit_change *change, const myr_defs *defs) {
    const myr_unit_state *from = &change->state;
    state->id = change->fields & MYR_LEFT ? 0 : from->id;
    if (change->fields & MYR_MOTION) state->course = from->course;
    if (change->fields & MYR_HEALTH) state->health = from->health;
    if (change->fields & MYR_FLAGS) state->flags = from->flags;
    if (change->fields & MYR_AIMS)
        for (uint32_t mount = 0; mount < defs->kinds[myr_flags_kind(from->flags)].turret_count; mount++)
            state->aims[mount] = from->aims[mount];
}

void myr_ledger_settle(myr_ledger *ledger, bool received) {
    myr_receipt **place = &ledger->receipts[ledger->settled++ % MYR_MAX_PACKETS_IN_FLIGHT], *receipt = *place;
    if (!receipt) return;
    if (received) {
        myr_model_adopt(&ledger->model, &receipt->model, receipt->learnt);
        for (const myr_unit_change *change = receipt->changes;
             change < receipt->changes + receipt->change_count; change++)
            myr_unit_state_apply(&ledger->units[change->handle], change, ledger->physics->defs);
    }
    *place = NULL;
    receipt->next_spare = ledger->spares;
    ledger->spares = receipt;
}
