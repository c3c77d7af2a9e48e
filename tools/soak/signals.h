// SIGINT, SIGTERM and SIGHUP ask a soak to stop in good order. A second SIGINT ends the process at once; a
// second SIGTERM does not, since `timeout` and the like send one to the process and another to its group.
#pragma once

#include "server/loop/server.h"

void myr_soak_catch_signals(void);
bool myr_soak_was_signalled(void);
// The server that a signal stops, also one that has come already; NULL for none.
void myr_soak_stop_on_signal(myr_server *server);
