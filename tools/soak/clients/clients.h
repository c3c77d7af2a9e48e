// The soak's clients: real sessions over loopback, on a thread of their own, measured against the truth.
#pragma once

#include "shared/stream/traffic.h"
#include "shared/stream/view.h"
#include "shared/world/frame.h"

typedef struct myr_soak_clients myr_soak_clients;

typedef struct {
    uint16_t port;  // of the server, on 127.0.0.1
    bool websocket; // that port is its web port
    uint32_t count;
    uint32_t free_seats; // the first this many clients play; the others spectate
    uint64_t seed;
    myr_view_option view; // unset: "whole", or a roaming camera if `restless`
    bool roaming;         // war: they pan and zoom, and each player gives two orders a second
    bool chaos;           // they also vanish, return, stall, lose packets and send floods of orders
    double loss_percent, latency_ms, jitter_ms; // each way
} myr_soak_clients_config;

typedef struct {
    int player;                  // or -1
    double kBps_mean, kBps_peak; // UDP payload from the server
    uint64_t bytes_received;     // the same, so far
    double error_px_p99, error_pixels_p99, hull_degrees_p99, turret_degrees_p99;
    double units_wrong;   // the share of the units in view that are missing or left over
    double shots_shown;   // the share of the shots in view
    double lag_ms_p99;    // of the picture behind the server
    double count_error;   // of crowds, over blocks of 32 x 32 screen pixels: sum of errors / sum of counts
    double blocks_right;  // the share of those blocks that are within 15 %, or one unit
    double first_view_ms; // from connecting to the first full view
    myr_traffic traffic;
} myr_soak_client_report;

// Starts connecting, and returns at once. NULL on failure.
myr_soak_clients *myr_soak_clients_start(const myr_soak_clients_config *config, myr_error *error);
// Call on the simulation's thread after every tick, outside the timed part. It copies a small sample.
void myr_soak_clients_observe(myr_soak_clients *clients, const myr_frame *frame);
// Call after the last tick, while the server still runs and streams that frame. Waits some seconds at most
// for each picture to converge on it, then disconnects. Returns how many clients failed, and names the first.
uint32_t myr_soak_clients_finish(myr_soak_clients *clients, const myr_frame *last, myr_error *first);
// The figures so far; from any thread.
myr_soak_client_report myr_soak_clients_report(myr_soak_clients *clients, uint32_t client);
// Its `bytes_received`, cheaply enough for every tick.
uint64_t myr_soak_clients_bytes(myr_soak_clients *clients, uint32_t client);
void myr_soak_clients_destroy(myr_soak_clients *clients);
