// The Agones SDK's REST interface. A thread of its own talks to the sidecar and retries, so only
// myr_agones_stop ever waits. Every function takes NULL for a server outside a fleet.
#pragma once

#include "server/ops/metrics.h"

typedef struct myr_agones myr_agones;

// Call once listening. Sends /ready, then /health every 2 s while no thread has stalled.
// NULL unless AGONES_SDK_HTTP_PORT names a port.
myr_agones *myr_agones_start(const myr_metrics *metrics);
// Call whenever the server is in use; /allocate is sent once.
void myr_agones_allocate(myr_agones *agones);
// By that call, or from outside by a matchmaker.
bool myr_agones_is_allocated(const myr_agones *agones);
// Sends /shutdown, gives the sidecar 2 s at most, and frees everything.
void myr_agones_stop(myr_agones *agones);
