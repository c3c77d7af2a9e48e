// What has happened since each seat last asked: deaths, and news of its own units.
#pragma once

#include "shared/base/json.h"
#include "shared/world/frame.h"

typedef struct myr_event_log myr_event_log;

// For units whose slots lie below `slot_count`. The definitions must outlive it.
myr_event_log *myr_event_log_create(const myr_defs *defs, uint32_t slot_count);
void myr_event_log_destroy(myr_event_log *log);

// `seat` may be MYR_SPECTATOR, here and below.
void myr_event_log_add_death(myr_event_log *log, int seat, const myr_death *death);
// Tells each of the `seats`, a mask, how its units have changed since the last call. Comparing finds what the
// simulation has no event for, such as splash damage, and works on a client's picture too. A unit that was
// not there before counts as produced only if `new_means_produced`. Returns how many units those seats have.
uint32_t myr_event_log_compare(myr_event_log *log, uint32_t tick, const myr_units *units, uint32_t seats,
                               bool new_means_produced);
// The answer to `events`. The seat's log is then empty.
json_t *myr_event_log_take(myr_event_log *log, int seat, uint32_t tick);
