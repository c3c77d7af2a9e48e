// The two numbers that ENet itself carries: the version when connecting, and the reason when parting.
// Their meanings never change, so that any two versions can tell each other why they cannot talk.
#pragma once

#include <stdint.h>

#include "shared/base/error.h"

#define MYR_DEFAULT_PORT 27450
#define MYR_PROTOCOL_VERSION 1
#define MYR_PROTOCOL_MARK (0x4d590000U | MYR_PROTOCOL_VERSION) // "MY"

typedef enum {
    MYR_PART_SILENCE, // ENet's own, on a timeout
    MYR_PART_LEAVING,
    MYR_PART_STOPPING,
    MYR_PART_VERSION,
    MYR_PART_FULL,
    MYR_PART_CROWDED_ADDRESS,
    MYR_PART_BANNED,
    MYR_PART_PASSWORD,
    MYR_PART_ADMIN_PASSWORD,
    MYR_PART_GUESSING,
    MYR_PART_SEAT_TAKEN,
    MYR_PART_NO_SUCH_SEAT,
    MYR_PART_UNKNOWN_TOKEN,
    MYR_PART_NO_SPECTATORS,
    MYR_PART_REPLACED,
    MYR_PART_KICKED,
    MYR_PART_MALFORMED,
    MYR_PART_FLOODING,
    MYR_PART_SLOW_HANDSHAKE,
    MYR_PART_SLOW_LOADING,
    MYR_PART_SLOW_READING,
    MYR_PARTING_COUNT
} myr_parting;

// The reason, and above it the sender's version.
static inline uint32_t myr_parting_word(myr_parting reason) {
    return reason | MYR_PROTOCOL_VERSION << 16;
}

static inline myr_parting myr_parting_reason(uint32_t word) {
    return (myr_parting)(word & 0xffff);
}

// For any word, from any version.
myr_error myr_parting_explain(uint32_t word);
