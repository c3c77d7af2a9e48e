// Counts the bytes of the last second. A token bucket would let a burst ride on top of a full second's
// worth; a budget held against this count is kept in every second, wherever that begins.
#pragma once

#include <stdint.h>

enum { MYR_METER_SLOTS_PER_SECOND = 100 };

// Zeroed, it has counted nothing. One more slot than a second has covers the one that is partly past.
typedef struct {
    uint32_t slots[MYR_METER_SLOTS_PER_SECOND + 1];
    uint64_t newest_slot;
    uint32_t total;
} myr_meter;

void myr_meter_add(myr_meter *meter, uint32_t bytes, uint64_t now_ns);
uint32_t myr_meter_read(myr_meter *meter, uint64_t now_ns);
