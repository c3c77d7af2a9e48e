#include "shared/transports/client.h"

#include "shared/transports/native/enet.h"
#include "shared/transports/native/websocket_client.h"

#include <errno.h>
#include <string.h>

myr_transport *myr_open_client_transport(const myr_endpoint *endpoint, myr_error *error) {
    if (endpoint->scheme != MYR_SCHEME_UDP) return myr_websocket_open_client(endpoint, error);
    myr_transport *udp = myr_enet_open_client(NULL);
    if (!udp) myr_error_set(error, "no UDP socket: %s", strerror(errno));
    return udp;
}
