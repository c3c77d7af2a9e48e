#include "server/stream/replicated_set.h"

#include "shared/base/memory.h"

#include <stdlib.h>

void myr_replicated_set_init(myr_replicated_set *replicated_set, uint32_t slot_count) {
    *replicated_set = (myr_replicated_set){.units = MYR_RESERVE(myr_held_unit, MYR_MAX_HELD_UNITS),
                                           .handle_of_slot = MYR_RESERVE(uint32_t, slot_count),
                                           .slot_count = slot_count};
}

void myr_replicated_set_free(myr_replicated_set *replicated_set) {
    myr_release(replicated_set->units);
    myr_release(replicated_set->handle_of_slot);
}

uint32_t myr_replicated_set_find(const myr_replicated_set *replicated_set, myr_id id) {
    if (!id || myr_id_slot(id) >= replicated_set->slot_count) return MYR_NO_HANDLE;
    uint32_t handle = replicated_set->handle_of_slot[myr_id_slot(id)];
    return replicated_set->units[handle].id == id ? handle : MYR_NO_HANDLE;
}

static void release(myr_held_unit *unit) {
    unit->id = 0;
    unit->state = MYR_FREE_HANDLE;
}

void myr_replicated_set_note_deaths(myr_replicated_set *replicated_set, const myr_snapshot *snapshot,
                                    myr_box kept, int team) {
    const myr_events *events = &snapshot->events;
    for (const myr_death *death = events->deaths; death < events->deaths + events->death_count; death++) {
        uint32_t handle = myr_box_holds(kept, death->at) ? myr_replicated_set_find(replicated_set, death->id)
                                                         : MYR_NO_HANDLE;
        if (handle == MYR_NO_HANDLE || replicated_set->units[handle].state != MYR_HELD) continue;
        if (snapshot->frame->players[death->player].team == team ||
            myr_snapshot_sees(snapshot, team, death->at))
            replicated_set->units[handle].death_tick = death->tick;
    }
}

static void sight(myr_held_unit *unit, const myr_snapshot *snapshot, uint32_t row) {
    const myr_units *units = &snapshot->frame->units;
    unit->row = row;
    unit->snapshot = snapshot->number;
    unit->before = unit->now;
    unit->now = (myr_hull_sample){myr_unit_at(units, row), units->motion[row]};
}

// Leaves the rows of newcomers at the front of the list, and returns how many there are. One that comes
// back waits until the client knows that it had left, so that no client holds an id twice.
static uint32_t find_newcomers(myr_replicated_set *replicated_set, const myr_snapshot *snapshot,
                               myr_interest *interest) {
    const myr_units *units = &snapshot->frame->units;
    uint32_t newcomers = 0;
    for (uint32_t i = 0; i < interest->row_count; i++) {
        uint32_t row = interest->rows[i], handle = myr_replicated_set_find(replicated_set, units->id[row]);
        if (handle != MYR_NO_HANDLE)
            sight(&replicated_set->units[handle], snapshot, row);
        else if (myr_box_holds(interest->region, myr_unit_at(units, row)))
            interest->rows[newcomers++] = row;
    }
    return newcomers;
}

static void dismiss_unseen(myr_replicated_set *replicated_set, uint32_t snapshot) {
    uint32_t end = 0;
    replicated_set->held_count = 0;
    for (uint32_t handle = 0; handle < replicated_set->handle_end; handle++) {
        myr_held_unit *unit = &replicated_set->units[handle];
        if (unit->snapshot != snapshot && unit->state == MYR_ARRIVING) release(unit);
        if (unit->snapshot != snapshot && unit->state == MYR_HELD) unit->state = MYR_LEAVING;
        if (unit->state != MYR_FREE_HANDLE) end = handle + 1;
        replicated_set->held_count += unit->state == MYR_HELD;
    }
    replicated_set->handle_end = end;
}

static int by_slot(const void *first, const void *second, void *context) {
    const myr_id *ids = context;
    uint32_t a = myr_id_slot(ids[*(const uint32_t *)first]), b = myr_id_slot(ids[*(const uint32_t *)second]);
    return (a > b) - (a < b);
}

// In the order of slots: that of rows depends on hidden units, and must not show.
static void admit(myr_replicated_set *replicated_set, const myr_snapshot *snapshot, uint32_t *rows,
                  uint32_t count) {
    const myr_units *units = &snapshot->frame->units;
    qsort_r(rows, count, sizeof *rows, by_slot, units->id);
    for (uint32_t handle = 0, i = 0; i < count && handle < MYR_MAX_HELD_UNITS; handle++) {
        myr_held_unit *unit = &replicated_set->units[handle];
        if (unit->state != MYR_FREE_HANDLE) continue;
        uint32_t row = rows[i++];
        *unit = (myr_held_unit){.id = units->id[row], .state = MYR_ARRIVING};
        sight(unit, snapshot, row);
        unit->before = unit->now;
        replicated_set->handle_of_slot[myr_id_slot(unit->id)] = handle;
        replicated_set->handle_end = MYR_MAX(replicated_set->handle_end, handle + 1);
    }
}

void myr_replicated_set_update(myr_replicated_set *replicated_set, const myr_snapshot *snapshot,
                               myr_interest *interest, int team) {
    myr_replicated_set_note_deaths(replicated_set, snapshot, interest->kept, team);
    uint32_t newcomers = find_newcomers(replicated_set, snapshot, interest);
    dismiss_unseen(replicated_set, snapshot->number);
    admit(replicated_set, snapshot, interest->rows, newcomers);
}

void myr_replicated_set_settle(myr_replicated_set *replicated_set, const myr_sent_packet *sent_packet,
                               bool received) {
    for (const myr_unit_change *change = sent_packet->changes;
         change < sent_packet->changes + sent_packet->change_count; change++) {
        myr_held_unit *unit = &replicated_set->units[change->handle];
        if (change->fields & MYR_LEFT && received)
            release(unit);
        else if (change->fields & MYR_LEFT)
            unit->state = MYR_LEAVING;
        else if (!received)
            unit->lost_fields |= (uint8_t)change->fields;
    }
}
