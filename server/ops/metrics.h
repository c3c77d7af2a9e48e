// A server's figures, for those who watch it. Any thread may call these functions. Writers store atomics and
// wait for no lock, so no reader can hold up a tick.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/limits.h"

#define MYR_STALL_SECONDS 5
#define MYR_RECORDING_STALL_SECONDS 30 // a disk may be slow for a while, and the match goes on meanwhile

typedef struct myr_metrics myr_metrics;

typedef enum {
    // Present values, for myr_metrics_set.
    MYR_METRIC_TICK,
    MYR_METRIC_UNITS,
    MYR_METRIC_PLAYERS, // connected clients that hold a seat
    MYR_METRIC_SPECTATORS,
    MYR_METRIC_PAUSED,   // 1 or 0
    MYR_METRIC_LOSS_PPM, // recent packet loss over all clients, in millionths
    // Totals since the server started: add to them, or set them to a total kept elsewhere.
    MYR_METRIC_OVERRUNS,
    MYR_METRIC_SENT_BYTES,
    MYR_METRIC_RECEIVED_BYTES,
    MYR_METRIC_MATCHES, // that have ended
    MYR_METRIC_DROPPED_LINES,
    MYR_METRIC_COUNT
} myr_metric;

// The threads that a healthy server keeps moving.
typedef enum {
    MYR_NETWORK_THREAD,
    MYR_SIMULATION_THREAD, // with its workers, which it waits for
    MYR_STREAMING_THREAD,
    MYR_RECORDING_THREAD,
    MYR_THREAD_ROLES
} myr_thread_role;

// What /status tells those who look for a game.
typedef struct {
    char name[MYR_MAX_NAME_BYTES], scenario[MYR_MAX_NAME_BYTES], map[MYR_MAX_NAME_BYTES];
    char players[MYR_MAX_PLAYERS][MYR_MAX_NAME_BYTES]; // by seat; empty where nobody is connected
    bool needs_password;
} myr_server_about;

myr_metrics *myr_metrics_create(void);
void myr_metrics_destroy(myr_metrics *metrics);

void myr_metrics_set(myr_metrics *metrics, myr_metric metric, uint64_t value);
void myr_metrics_add(myr_metrics *metrics, myr_metric metric, uint64_t amount);
uint64_t myr_metrics_get(const myr_metrics *metrics, myr_metric metric);
// The name must last for ever, as myr_phase_name's do.
void myr_metrics_set_phase(myr_metrics *metrics, const char *name);
// Is skipped while a reader is copying the last one, so call it often.
void myr_metrics_set_about(myr_metrics *metrics, const myr_server_about *about);
// Counts a tick in the histogram, and is the simulation's heartbeat.
void myr_metrics_observe_tick(myr_metrics *metrics, uint64_t tick_ns);
// Adds to a system's total. `system` is its place in the table, and its name must last for ever.
void myr_metrics_add_system_time(myr_metrics *metrics, uint32_t system, const char *name, uint64_t ns);

// A thread is watched from its first heartbeat until it has ended; the network thread from the start.
void myr_metrics_heartbeat(myr_metrics *metrics, myr_thread_role thread);
void myr_metrics_thread_ended(myr_metrics *metrics, myr_thread_role thread);
// The name of a thread whose last heartbeat is too long before `now_ns`, by myr_now_ns; NULL if healthy.
const char *myr_metrics_stalled_thread(const myr_metrics *metrics, uint64_t now_ns);

// Prometheus's text format, and the JSON of /status.
void myr_metrics_write_prometheus(const myr_metrics *metrics, myr_writer *text);
void myr_metrics_write_status(myr_metrics *metrics, myr_writer *text);
