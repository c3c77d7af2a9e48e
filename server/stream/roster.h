// The units that one client holds, as the server expects it to see them.
#pragma once

#include "server/stream/interest.h"
#include "shared/stream/ledger.h"

typedef enum {
    MYR_FREE_HANDLE,
    MYR_ARRIVING, // nothing has been sent yet
    MYR_HELD,
    MYR_LEAVING, // the client has yet to be told
    MYR_TOLD_TO_LEAVE,
} myr_standing;

// The truth about a hull at one round.
typedef struct {
    myr_point at;
    uint32_t motion;
} myr_sighting;

typedef struct {
    myr_id id;
    uint32_t row, round; // where it was last seen, and when
    uint32_t death_tick; // zero unless the client saw it die
    uint8_t standing;    // myr_standing
    uint8_t lost_fields; // sent in packets that did not arrive
    uint8_t waited;      // rounds for which it has been due
    myr_sighting before, now;
    myr_point velocity;  // of the course that was sent
    myr_unit_state sent; // moved on to this round, on the hope that every packet arrives
} myr_held_unit;

typedef struct {
    myr_held_unit *units; // by handle
    uint32_t handle_end;  // none from here on is in use
    uint32_t *handle_of_slot, slot_count;
    uint32_t held_count;
} myr_roster;

void myr_roster_init(myr_roster *roster, uint32_t slot_count);
void myr_roster_free(myr_roster *roster);

// Matches the roster with what the client now sees. Reorders the interest's rows.
void myr_roster_update(myr_roster *roster, const myr_round *round, myr_interest *interest, int team);
// The part of an update that cannot wait for a later round.
void myr_roster_note_deaths(myr_roster *roster, const myr_round *round, myr_box kept, int team);
// MYR_NO_HANDLE for a unit that is not on the roster.
uint32_t myr_roster_find(const myr_roster *roster, myr_id id);
void myr_roster_settle(myr_roster *roster, const myr_receipt *receipt, bool received);
