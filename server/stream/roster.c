#include "server/stream/roster.h"

#include "shared/base/memory.h"

#include <stdlib.h>

void myr_roster_init(myr_roster *roster, uint32_t slot_count) {
    *roster = (myr_roster){.units = MYR_RESERVE(myr_held_unit, MYR_MAX_HELD_UNITS),
                           .handle_of_slot = MYR_RESERVE(uint32_t, slot_count),
                           .slot_count = slot_count};
}

void myr_roster_free(myr_roster *roster) {
    myr_release(roster->units);
    myr_release(roster->handle_of_slot);
}

uint32_t myr_roster_find(const myr_roster *roster, myr_id id) {
    if (!id || myr_id_slot(id) >= roster->slot_count) return MYR_NO_HANDLE;
    uint32_t handle = roster->handle_of_slot[myr_id_slot(id)];
    return roster->units[handle].id == id ? handle : MYR_NO_HANDLE;
}

static void release(myr_held_unit *unit) {
    unit->id = 0;
    unit->standing = MYR_FREE_HANDLE;
}

void myr_roster_note_deaths(myr_roster *roster, const myr_round *round, myr_box kept, int team) {
    const myr_events *events = &round->events;
    for (const myr_death *death = events->deaths; death < events->deaths + events->death_count; death++) {
        uint32_t handle = myr_box_holds(kept, death->at) ? myr_roster_find(roster, death->id) : MYR_NO_HANDLE;
        if (handle == MYR_NO_HANDLE || roster->units[handle].standing != MYR_HELD) continue;
        if (round->frame->players[death->player].team == team || myr_round_sees(round, team, death->at))
            roster->units[handle].death_tick = death->tick;
    }
}

static void sight(myr_held_unit *unit, const myr_round *round, uint32_t row) {
    const myr_units *units = &round->frame->units;
    unit->row = row;
    unit->round = round->number;
    unit->before = unit->now;
    unit->now = (myr_sighting){myr_unit_at(units, row), units->motion[row]};
}

// Leaves the rows of newcomers at the front of the list, and returns how many there are. One that comes
// back waits until the client knows that it had left, so that no client holds an id twice.
static uint32_t find_newcomers(myr_roster *roster, const myr_round *round, myr_interest *interest) {
    const myr_units *units = &round->frame->units;
    uint32_t newcomers = 0;
    for (uint32_t i = 0; i < interest->row_count; i++) {
        uint32_t row = interest->rows[i], handle = myr_roster_find(roster, units->id[row]);
        if (handle != MYR_NO_HANDLE)
            sight(&roster->units[handle], round, row);
        else if (myr_box_holds(interest->region, myr_unit_at(units, row)))
            interest->rows[newcomers++] = row;
    }
    return newcomers;
}

static void dismiss_unseen(myr_roster *roster, uint32_t round) {
    uint32_t end = 0;
    roster->held_count = 0;
    for (uint32_t handle = 0; handle < roster->handle_end; handle++) {
        myr_held_unit *unit = &roster->units[handle];
        if (unit->round != round && unit->standing == MYR_ARRIVING) release(unit);
        if (unit->round != round && unit->standing == MYR_HELD) unit->standing = MYR_LEAVING;
        if (unit->standing != MYR_FREE_HANDLE) end = handle + 1;
        roster->held_count += unit->standing == MYR_HELD;
    }
    roster->handle_end = end;
}

static int by_slot(const void *first, const void *second, void *context) {
    const myr_id *ids = context;
    uint32_t a = myr_id_slot(ids[*(const uint32_t *)first]), b = myr_id_slot(ids[*(const uint32_t *)second]);
    return (a > b) - (a < b);
}

// In the order of slots: that of rows depends on hidden units, and must not show.
static void admit(myr_roster *roster, const myr_round *round, uint32_t *rows, uint32_t count) {
    const myr_units *units = &round->frame->units;
    qsort_r(rows, count, sizeof *rows, by_slot, units->id);
    for (uint32_t handle = 0, i = 0; i < count && handle < MYR_MAX_HELD_UNITS; handle++) {
        myr_held_unit *unit = &roster->units[handle];
        if (unit->standing != MYR_FREE_HANDLE) continue;
        uint32_t row = rows[i++];
        *unit = (myr_held_unit){.id = units->id[row], .standing = MYR_ARRIVING};
        sight(unit, round, row);
        unit->before = unit->now;
        roster->handle_of_slot[myr_id_slot(unit->id)] = handle;
        roster->handle_end = MYR_MAX(roster->handle_end, handle + 1);
    }
}

void myr_roster_update(myr_roster *roster, const myr_round *round, myr_interest *interest, int team) {
    myr_roster_note_deaths(roster, round, interest->kept, team);
    uint32_t newcomers = find_newcomers(roster, round, interest);
    dismiss_unseen(roster, round->number);
    admit(roster, round, interest->rows, newcomers);
}

void myr_roster_settle(myr_roster *roster, const myr_receipt *receipt, bool received) {
    for (const myr_unit_change *change = receipt->changes; change < receipt->changes + receipt->change_count;
         change++) {
        myr_held_unit *unit = &roster->units[change->handle];
        if (change->fields & MYR_LEFT && received)
            release(unit);
        else if (change->fields & MYR_LEFT)
            unit->standing = MYR_LEAVING;
        else if (!received)
            unit->lost_fields |= (uint8_t)change->fields;
    }
}
