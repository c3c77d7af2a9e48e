// The transport that a client needs for an endpoint. Each platform has its own.
#pragma once

#include "shared/net/endpoint.h"
#include "shared/net/transport.h"

// For one outgoing connection at a time. NULL on failure.
myr_transport *myr_open_client_transport(const myr_endpoint *endpoint, myr_error *error);
