// The client's end of the transport over WebSocket, with TLS if the link asks for it.
#pragma once

#include "shared/net/endpoint.h"
#include "shared/net/transport.h"

// NULL on failure.
myr_transport *myr_websocket_open_client(const myr_endpoint *endpoint, myr_error *error);
