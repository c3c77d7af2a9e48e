// What each unit has been told to do. Plans are looked at a few times a second, so they are kept by
// slot, apart from the columns that every tick reads and sorts.
#pragma once

#include "server/sim/pathfinding/routes.h"
#include "shared/orders/order.h"

#include <stdatomic.h>

enum { MYR_FULL_PACE = 127 };
// Verbs that no player gives.
enum {
    MYR_GIVE_WAY = 254, // a short drive out of a friend's way
    MYR_ROAM = 255,     // a workload's move, which is followed by another
};

// One unit's share of one order.
typedef struct {
    uint8_t verb;     // myr_verb
    uint8_t pace;     // its share of the unit's top speed, up to MYR_FULL_PACE
    uint16_t group;   // radius in tiles of the formation about `destination`, rounded up; 0 for a lone unit
    uint32_t subject; // the target's id, or the kind to build
    myr_point goal;   // this unit's place
    myr_point destination; // the group's, which names the route
} myr_leg;

typedef struct {
    myr_leg leg;         // being driven; it stays behind on arrival, to tell others what this unit rests at
    uint32_t tag;        // from the scenario
    uint32_t thought_at; // the tick at which its progress was last judged
    int32_t distance;    // to the waypoint, then
    uint16_t stalled;    // ticks without progress
    uint8_t slipping;    // ticks for which it still squeezes past oncoming friends
    uint8_t tries;       // two for each turn back or try to get past those who stand; odd on a way round
    myr_lane lane;
} myr_plan;

typedef struct {
    myr_leg leg;
    uint32_t next; // 0 ends the queue
} myr_queued_leg;

typedef struct {
    myr_plan *of_slot;
    uint32_t *queue_of_slot;
    _Atomic uint64_t *last_attack; // by slot, for guards: the tick, and below it the attacker's id
    myr_queued_leg *queued;
    uint32_t queued_capacity, queued_ever;
    atomic_uint queued_count, first_free;
} myr_plans;

void myr_plans_init(myr_plans *plans, uint32_t slot_count);
void myr_plans_free(myr_plans *plans);
uint32_t myr_plans_room(const myr_plans *plans);

// False when the unit's queue is full. There must be room in the pool.
bool myr_plan_append(myr_plans *plans, uint32_t slot, myr_leg leg);
// The end of the queue, or the present leg.
myr_leg *myr_plan_last_leg(myr_plans *plans, uint32_t slot);

// These two are safe on many workers, each with its own units.
void myr_plan_drop_queue(myr_plans *plans, uint32_t slot);
// Moves on to the next leg; a patrol's goes back to the end of the queue. False if there is none.
bool myr_plan_advance(myr_plans *plans, uint32_t slot);
