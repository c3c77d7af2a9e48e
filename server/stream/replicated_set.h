// The units that one client holds, as the server expects it to see them.
#pragma once

#include "server/stream/interest.h"
#include "shared/stream/baseline.h"

typedef enum {
    MYR_FREE_HANDLE,
    MYR_ARRIVING, // nothing has been sent yet
    MYR_HELD,
    MYR_LEAVING, // the client has yet to be told
    MYR_REMOVAL_SENT,
} myr_replication_state;

// The truth about a hull at one snapshot.
typedef struct {
    myr_point at;
    uint32_t motion;
} myr_hull_sample;

typedef struct {
    myr_id id;
    uint32_t row, snapshot; // where it was last seen, and when
    uint32_t death_tick;    // zero unless the client saw it die
    uint8_t state;          // myr_replication_state
    uint8_t lost_fields;    // sent in packets that did not arrive
    uint8_t waited;         // snapshots for which it has been due
    myr_hull_sample before, now;
    myr_point velocity;  // of the trajectory that was sent
    myr_unit_state sent; // moved on to this snapshot, on the hope that every packet arrives
} myr_held_unit;

typedef struct {
    myr_held_unit *units; // by handle
    uint32_t handle_end;  // none from here on is in use
    uint32_t *handle_of_slot, slot_count;
    uint32_t held_count;
} myr_replicated_set;

void myr_replicated_set_init(myr_replicated_set *replicated_set, uint32_t slot_count);
void myr_replicated_set_free(myr_replicated_set *replicated_set);

// Matches the replicated set with what the client now sees. Reorders the interest's rows.
void myr_replicated_set_update(myr_replicated_set *replicated_set, const myr_snapshot *snapshot,
                               myr_interest *interest, int team);
// The part of an update that cannot wait for a later snapshot.
void myr_replicated_set_note_deaths(myr_replicated_set *replicated_set, const myr_snapshot *snapshot,
                                    myr_box kept, int team);
// MYR_NO_HANDLE for a unit that is not on the replicated set.
uint32_t myr_replicated_set_find(const myr_replicated_set *replicated_set, myr_id id);
void myr_replicated_set_settle(myr_replicated_set *replicated_set, const myr_sent_packet *sent_packet,
                               bool received);
