// Finds the units that a client has wrong, and sends the worst of them that its budget allows.
#pragma once

#include "server/stream/downlink.h"
#include "server/stream/observe.h"

typedef struct {
    uint32_t handle;
    uint8_t fields, rank; // the more visible the error, the higher its rank
} myr_correction;

typedef struct {
    double bytes_each;    // a recent mean
    uint32_t next_handle; // where the budget last ran out
    myr_correction *due;  // scratch for MYR_MAX_HELD_UNITS
    uint32_t due_count;
    uint32_t missing; // units on the screen that the client is still without
} myr_corrections;

// Call in every snapshot, since it also keeps the replicated set's expectations up to date.
void myr_corrections_find(myr_corrections *corrections, myr_replicated_set *replicated_set,
                          const myr_observation_context *observer, const myr_interest *interest);
void myr_corrections_send(myr_corrections *corrections, myr_replicated_set *replicated_set,
                          const myr_observation_context *observer, const myr_interest *interest,
                          myr_downlink *link);
