// The transport over UDP, listening on every address of the machine and answering from the one that was
// called.
#pragma once

#include "shared/net/transport.h"

// Port 0 is any free one. NULL on failure, with errno set.
myr_transport *myr_listen_on_all_addresses(uint16_t port);
