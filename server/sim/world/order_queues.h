// What each unit has been told to do, and how far it has got. This is read a few times a second, so it is
// kept by slot, apart from the columns that every tick reads and sorts.
#pragma once

#include "server/sim/pathfinding/routes.h"
#include "shared/orders/order.h"
#include "shared/world/frame.h"

#include <stdatomic.h>

enum { MYR_FULL_PACE = 127 };
enum {
    MYR_CROWD_TILES = 16
}; // a group of this radius is a crowd, whose members share their routes more coarsely
// Verbs that no player gives.
enum {
    MYR_RETURN = 253,   // the drive back to its post of a unit that left it unbidden
    MYR_GIVE_WAY = 254, // a short drive out of a friend's way
    MYR_ROAM = 255,     // a workload's move, which is followed by another
};

enum { MYR_LEASH_UNSET, MYR_LEASH_HOLDS, MYR_LEASH_PULLS_BACK };

// How far a unit has strayed after the enemies that it met on its way. It is saved as a word, so its fields
// leave no bit undefined.
typedef struct {
    uint32_t column : 13, row : 13; // where it left its route, or where it gave up the chase
    uint32_t state : 2;
    uint32_t closes_circuit : 4; // the leg of a patrol that leads back to where it began
} myr_leash;

// One unit's share of one order.
typedef struct {
    uint8_t verb;   // myr_verb
    uint8_t pace;   // its share of the unit's top speed, up to MYR_FULL_PACE
    uint16_t group; // radius in tiles of the formation about `destination`, rounded up; 0 for a lone unit
    union {
        uint32_t subject; // the target's id, or the kind to build
        myr_leash leash;  // of an attack-move or a patrol
    };
    myr_point goal;        // this unit's place
    myr_point destination; // the group's, which names the route
} myr_unit_order;

typedef struct {
    // The present order. An idle unit keeps its last one, so that those who come later can tell that it has
    // arrived where they are going.
    myr_unit_order order;
    uint32_t tag;         // from the scenario
    uint32_t judged_at;   // the tick at which its progress was last judged
    int32_t distance;     // to the waypoint, then
    uint16_t stalled;     // ticks without progress
    uint8_t slipping;     // ticks for which it still squeezes past oncoming friends
    bool detouring : 1;   // it has left its route to drive round units that stand
    uint8_t setbacks : 7; // detours, turns back and waits for a spotter, in this order
    myr_lane lane;
} myr_nav_state;

typedef struct {
    myr_unit_order order;
    uint32_t next; // 0 ends the queue
} myr_queued_order;

typedef struct {
    myr_id id;
    myr_team_mask seen_dead_by;
} myr_target_record;

typedef struct {
    myr_nav_state *of_slot;
    uint32_t *queue_of_slot;
    _Atomic uint64_t *last_attack; // by slot, for guards: the tick, and below it the attacker's id
    myr_target_record *targets;    // by slot, of the last of its units that an attack order named
    myr_queued_order *queued;
    uint32_t queued_capacity, queued_ever;
    atomic_uint queued_count, first_free, queued_by_player[MYR_MAX_PLAYERS];
    uint32_t first_due; // the next tick in which navigation runs: this one until it has
} myr_order_queues;

void myr_order_queues_init(myr_order_queues *queues, uint32_t slot_count);
void myr_order_queues_free(myr_order_queues *queues);
uint32_t myr_order_queues_room(const myr_order_queues *queues);

// How many more entries a player may queue. Each has a share of the pool to itself.
uint32_t myr_player_queue_room(const myr_order_queues *queues, const myr_frame *frame, uint32_t player);
uint32_t myr_queue_length(const myr_order_queues *queues, uint32_t slot);

// A further point of a patrol goes before the leg that closes its circuit, and all else at the end. False
// when the unit's queue is full. There must be room in the pool.
bool myr_queue_add(myr_order_queues *queues, uint32_t slot, uint32_t player, myr_unit_order order);
// The same, but always at the end.
bool myr_queue_append(myr_order_queues *queues, uint32_t slot, uint32_t player, myr_unit_order order);
// The end of the queue, or the present order.
myr_unit_order *myr_queue_last(myr_order_queues *queues, uint32_t slot);

// These two are safe on many workers, each with its own units.
void myr_queue_clear(myr_order_queues *queues, uint32_t slot, uint32_t player);
// Moves on to the next order. False if there is none. A patrol goes round again unless another order waits.
bool myr_queue_advance(myr_order_queues *queues, uint32_t slot, uint32_t player);

// Whether the verb takes no time once its turn has come.
static inline bool myr_is_instant(uint8_t verb) {
    return verb == MYR_STOP || verb == MYR_HOLD_FIRE || verb == MYR_FIRE_AT_WILL;
}

static inline bool myr_fights_on_the_way(uint8_t verb) {
    return verb == MYR_ATTACK_MOVE || verb == MYR_PATROL;
}
