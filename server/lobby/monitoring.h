// Keeps the metrics of the lobby and its members up to date.
#pragma once

#include "server/lobby/state.h"

// Call several times a second. It is also the network thread's heartbeat.
void myr_monitoring_update(myr_lobby *lobby);
