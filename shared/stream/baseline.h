// What both ends know that the client holds.
//
// Packets are settled in order, each as received or lost. The server settles one when feedback tells its
// fate, and names in every packet how far it has come; the client settles that far before decoding. So both
// code against the same units, and with a model that has learnt from the same packets.
#pragma once

#include "shared/base/limits.h"
#include "shared/stream/coder.h"
#include "shared/stream/dead_reckoning.h"
#include "shared/world/units.h"

typedef struct {
    myr_id id; // zero while the handle is free
    uint32_t flags;
    uint32_t health; // in whole points
    uint8_t verb;    // a myr_verb if the flags have MYR_BUSY, and else zero
    myr_trajectory trajectory;
    myr_aim aims[MYR_MAX_TURRETS];
} myr_unit_state;

typedef enum {
    MYR_MOTION = 1 << 0,
    MYR_AIMS = 1 << 1,
    MYR_HEALTH = 1 << 2,
    MYR_FLAGS = 1 << 3, // the verb, and the flags but for the kind, player and team
    MYR_ALL_FIELDS = (1 << 4) - 1,
    MYR_LEFT = 1 << 4, // out of sight or of the view, or dead
    MYR_DIED = 1 << 5,
} myr_unit_field;

// A client knows a unit by a handle: a small number of its own, so that gaps are short and tell nothing
// about the units that it does not see.
typedef struct {
    uint32_t handle, fields;
    uint32_t death_tick;
    myr_unit_state state; // the id, the flags, and whatever else `fields` names
} myr_unit_change;

// A shell, as one event.
typedef struct {
    uint32_t source; // a handle. With MYR_NO_HANDLE, the next two lines are sent in its place
    myr_point from;
    uint8_t kind, player;
    uint8_t mount;
    bool bursts; // at the end of its flight
    myr_angle angle;
    uint16_t distance_px;
    uint32_t tick;
} myr_launch;

// What one packet held, until it is settled.
typedef struct myr_sent_packet {
    struct myr_sent_packet *next_spare;
    uint32_t change_count, launch_count;
    myr_context_set learnt;
    myr_model model;
    myr_unit_change changes[MYR_MAX_PACKET_CHANGES];
    myr_launch launches[MYR_MAX_PACKET_LAUNCHES];
} myr_sent_packet;

typedef struct {
    const myr_physics *physics;
    uint32_t settled;      // the number of the first packet that is not; numbers wrap
    myr_unit_state *units; // by handle, as far as handles have been used
    uint32_t unit_capacity;
    myr_model model;
    myr_sent_packet *receipts[MYR_MAX_PACKETS_IN_FLIGHT]; // by number
    myr_sent_packet *pool, *spares; // spares go first, so most of the pool is never touched
    uint32_t pool_used;
} myr_baseline;

// Zeroes for a handle that holds no unit. Good until the next packet is settled.
static inline const myr_unit_state *myr_baseline_unit(const myr_baseline *baseline, uint32_t handle) {
    static const myr_unit_state none;
    return handle < baseline->unit_capacity ? &baseline->units[handle] : &none;
}

void myr_baseline_init(myr_baseline *baseline, const myr_physics *physics);
void myr_baseline_free(myr_baseline *baseline);

// An empty sent packet for a packet that is not settled.
myr_sent_packet *myr_baseline_open(myr_baseline *baseline, uint32_t number);
// Of the packet that is settled next; NULL if none was opened.
const myr_sent_packet *myr_baseline_oldest(const myr_baseline *baseline);
void myr_baseline_settle(myr_baseline *baseline, bool received);

// Copies the fields that a change names.
void myr_unit_state_apply(myr_unit_state *state, const myr_unit_change *change, const myr_defs *defs);
