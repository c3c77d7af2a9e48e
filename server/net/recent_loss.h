// A client's packet loss over about the last five seconds.
#pragma once

#include <stdint.h>

// Zeroed, it has counted nothing.
typedef struct {
    double packets, lost; // each fades with its age
    uint64_t total_packets, total_lost, updated_ns;
} myr_recent_loss;

// Takes the totals of a stream, which only rise.
void myr_recent_loss_update(myr_recent_loss *loss, uint64_t total_packets, uint64_t total_lost,
                            uint64_t now_ns);
