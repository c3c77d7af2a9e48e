// A timeline in the Trace Event format, which Perfetto opens.
#pragma once

#include "shared/base/error.h"
#include "shared/base/workers.h"

typedef struct myr_trace myr_trace;

// Watches the workers until it is closed. NULL on failure.
myr_trace *myr_trace_open(const char *path, myr_workers *workers, myr_error *error);
// False if any write failed.
bool myr_trace_close(myr_trace *trace, myr_error *error);

// The rest belongs to the simulation's thread. Names must be constants that need no escaping.
// Gives its name to what the workers do from now on.
void myr_trace_name_work(myr_trace *trace, const char *name);
// Only queues the span, so it is cheap enough for the inside of a tick.
void myr_trace_span(myr_trace *trace, const char *name, uint64_t began_ns, uint64_t ended_ns);
// Writes what is queued, and a point of the curve of living units.
void myr_trace_flush(myr_trace *trace, uint32_t tick, uint32_t units);
