// The two numbers that the transport itself carries: the version when connecting, and the reason when
// disconnecting. Their meanings never change, so that any two versions can tell each other why they cannot
// talk.
#pragma once

#include <stdint.h>

#include "shared/base/error.h"

#define MYR_DEFAULT_PORT 27450
#define MYR_PROTOCOL_VERSION 2
#define MYR_PROTOCOL_MARK (0x4d590000U | MYR_PROTOCOL_VERSION) // "MY"

typedef enum {
    MYR_DISCONNECT_SILENCE, // the transport's own, on a timeout
    MYR_DISCONNECT_LEAVING,
    MYR_DISCONNECT_STOPPING,
    MYR_DISCONNECT_VERSION,
    MYR_DISCONNECT_FULL,
    MYR_DISCONNECT_CROWDED_ADDRESS,
    MYR_DISCONNECT_BANNED,
    MYR_DISCONNECT_PASSWORD,
    MYR_DISCONNECT_ADMIN_PASSWORD,
    MYR_DISCONNECT_GUESSING,
    MYR_DISCONNECT_SEAT_TAKEN,
    MYR_DISCONNECT_NO_SUCH_SEAT,
    MYR_DISCONNECT_UNKNOWN_TOKEN,
    MYR_DISCONNECT_NO_SPECTATORS,
    MYR_DISCONNECT_REPLACED,
    MYR_DISCONNECT_KICKED,
    MYR_DISCONNECT_MALFORMED,
    MYR_DISCONNECT_FLOODING,
    MYR_DISCONNECT_SLOW_HANDSHAKE,
    MYR_DISCONNECT_SLOW_LOADING,
    MYR_DISCONNECT_SLOW_READING,
    MYR_DISCONNECT_REASONS
} myr_disconnect_reason;

// The reason, and above it the sender's version.
static inline uint32_t myr_disconnect_code(myr_disconnect_reason reason) {
    return reason | MYR_PROTOCOL_VERSION << 16;
}

static inline myr_disconnect_reason myr_disconnect_reason_of(uint32_t code) {
    return (myr_disconnect_reason)(code & 0xffff);
}

// For any code, from any version.
myr_error myr_disconnect_explain(uint32_t code);
