// The TCP port for browsers: it serves the page, and is the server's end of the transport over WebSocket.
#pragma once

#include "shared/base/error.h"
#include "shared/base/limits.h"
#include "shared/net/transport.h"

// Those whose X-Forwarded-For is believed.
typedef struct {
    myr_address addresses[MYR_MAX_WEB_PROXIES];
    uint32_t count;
} myr_web_proxies;

// Reads "ADDR,ADDR,..." into a myr_web_proxies, as a flag's `parse`.
bool myr_web_proxies_parse(void *proxies, const char *text, myr_error *error);

// 0.0.0.0 stands for every address, those of IPv6 too. Port 0 is any free one. NULL on failure.
myr_transport *myr_web_listen(myr_address address, uint16_t port, const myr_web_proxies *proxies,
                              myr_error *error);
