// Where a server is, as people write it: HOST[:PORT] for UDP, or a link for WebSocket.
#pragma once

#include "shared/base/error.h"
#include "shared/base/limits.h"

typedef enum { MYR_SCHEME_UDP, MYR_SCHEME_WS, MYR_SCHEME_WSS } myr_scheme;

typedef struct {
    myr_scheme scheme;
    uint16_t port;
    char host[MYR_MAX_ADDRESS_BYTES];      // in lower case, and without the brackets of IPv6
    char authority[MYR_MAX_ADDRESS_BYTES]; // HOST:PORT
    char path[MYR_MAX_ADDRESS_BYTES];      // of a link; ends with a slash
    char text[MYR_MAX_ADDRESS_BYTES];      // the whole, in the one form that all its spellings share
} myr_endpoint;

// Whether the text begins as a link does. The link to a server's page, with http or https, is one too.
bool myr_endpoint_is_link(const char *text);
bool myr_endpoint_parse(const char *text, myr_endpoint *endpoint, myr_error *error);
