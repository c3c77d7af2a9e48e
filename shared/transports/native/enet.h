// The transport over UDP. It knows only IPv4.
#pragma once

#include "shared/net/transport.h"

// All give NULL on failure, with errno set.

// On one address; all_addresses.h listens on all. Port 0 is any free one.
myr_transport *myr_enet_listen(myr_address address, uint16_t port);
// The same on a port that another socket of ours holds with SO_REUSEPORT.
myr_transport *myr_enet_listen_beside(myr_address address, uint16_t port);
// For one outgoing connection at a time. Without `from`, the system chooses the address.
myr_transport *myr_enet_open_client(const myr_address *from);
