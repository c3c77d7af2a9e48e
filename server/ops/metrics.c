#include "server/ops/metrics.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "shared/base/clock.h"
#include "shared/base/error.h"
#include "shared/base/json.h"
#include "shared/base/memory.h"
#include "shared/base/version.h"

// One bound is the length of a tick, so the share of late ticks can be read off exactly.
static const double bucket_seconds[] = {0.00025, 0.0005, 0.001,  0.002, 0.004, 0.008, 0.012, 0.016,
                                        0.02,    0.025,  0.0333, 0.05,  0.1,   0.25,  1};
enum { BUCKETS = MYR_COUNT_OF(bucket_seconds), MOST_SYSTEMS = 64 };

static const struct {
    const char *name, *status_key, *help;
    double divisor;
} descriptions[MYR_METRIC_COUNT] = {
    [MYR_METRIC_TICK] = {"tick", "tick", "Ticks that the present match has run.", 1},
    [MYR_METRIC_UNITS] = {"units", "units", "Living units.", 1},
    [MYR_METRIC_PLAYERS] = {"players", "players", "Connected clients that hold a seat.", 1},
    [MYR_METRIC_SPECTATORS] = {"spectators", "spectators", "Connected clients that watch.", 1},
    [MYR_METRIC_PAUSED] = {"paused", NULL, "Whether the match is paused.", 1},
    [MYR_METRIC_LOSS_PPM] = {"packet_loss_ratio", "packet_loss",
                             "State packets lost in the last few seconds, over all clients.", 1e6},
    [MYR_METRIC_OVERRUNS] = {"overruns_total", "overruns", "Ticks that took longer than they had.", 1},
    [MYR_METRIC_SENT_BYTES] = {"sent_bytes_total", "sent_bytes", "UDP payload sent.", 1},
    [MYR_METRIC_RECEIVED_BYTES] = {"received_bytes_total", "received_bytes", "UDP payload received.", 1},
    [MYR_METRIC_MATCHES] = {"matches_total", "matches", "Matches that have ended.", 1},
    [MYR_METRIC_DROPPED_LINES] = {"dropped_log_lines_total", "dropped_log_lines",
                                  "Lines of output that nothing read.", 1},
};

static const struct {
    const char *name;
    uint64_t stall_seconds;
} threads[MYR_THREAD_ROLES] = {
    [MYR_NETWORK_THREAD] = {"network", MYR_STALL_SECONDS},
    [MYR_SIMULATION_THREAD] = {"simulation", MYR_STALL_SECONDS},
    [MYR_STREAMING_THREAD] = {"streaming", MYR_STALL_SECONDS},
    [MYR_RECORDING_THREAD] = {"recording", MYR_RECORDING_STALL_SECONDS},
};

struct myr_metrics {
    uint64_t started_ns;
    _Atomic uint64_t heartbeats_ns[MYR_THREAD_ROLES]; // 0: not running
    const char *_Atomic phase;
    _Atomic uint64_t values[MYR_METRIC_COUNT];
    _Atomic uint64_t ticks_in_bucket[BUCKETS + 1], all_ticks_ns;
    struct {
        const char *_Atomic name;
        _Atomic uint64_t ns;
    } systems[MOST_SYSTEMS];
    pthread_mutex_t about_lock;
    myr_server_about about;
};

myr_metrics *myr_metrics_create(void) {
    myr_metrics *metrics = MYR_NEW(myr_metrics);
    metrics->started_ns = myr_now_ns();
    metrics->heartbeats_ns[MYR_NETWORK_THREAD] = metrics->started_ns;
    metrics->phase = "starting";
    pthread_mutex_init(&metrics->about_lock, NULL);
    return metrics;
}

void myr_metrics_destroy(myr_metrics *metrics) {
    if (metrics) pthread_mutex_destroy(&metrics->about_lock);
    free(metrics);
}

void myr_metrics_set_about(myr_metrics *metrics, const myr_server_about *about) {
    if (pthread_mutex_trylock(&metrics->about_lock) != 0) return;
    metrics->about = *about;
    pthread_mutex_unlock(&metrics->about_lock);
}

void myr_metrics_set(myr_metrics *metrics, myr_metric metric, uint64_t value) {
    metrics->values[metric] = value;
}

void myr_metrics_add(myr_metrics *metrics, myr_metric metric, uint64_t amount) {
    metrics->values[metric] += amount;
}

uint64_t myr_metrics_get(const myr_metrics *metrics, myr_metric metric) {
    return metrics->values[metric];
}

void myr_metrics_set_phase(myr_metrics *metrics, const char *name) {
    metrics->phase = name;
}

static double seconds(uint64_t ns) {
    return (double)ns / MYR_NS_PER_SECOND;
}

void myr_metrics_observe_tick(myr_metrics *metrics, uint64_t tick_ns) {
    size_t bucket = 0;
    while (bucket < BUCKETS && seconds(tick_ns) > bucket_seconds[bucket]) bucket++;
    metrics->ticks_in_bucket[bucket]++;
    metrics->all_ticks_ns += tick_ns;
    myr_metrics_heartbeat(metrics, MYR_SIMULATION_THREAD);
}

void myr_metrics_add_system_time(myr_metrics *metrics, uint32_t system, const char *name, uint64_t ns) {
    MYR_ASSERT(system < MOST_SYSTEMS);
    metrics->systems[system].name = name;
    metrics->systems[system].ns += ns;
}

void myr_metrics_heartbeat(myr_metrics *metrics, myr_thread_role thread) {
    metrics->heartbeats_ns[thread] = myr_now_ns();
}

void myr_metrics_thread_ended(myr_metrics *metrics, myr_thread_role thread) {
    metrics->heartbeats_ns[thread] = 0;
}

const char *myr_metrics_stalled_thread(const myr_metrics *metrics, uint64_t now_ns) {
    for (myr_thread_role thread = 0; thread < MYR_THREAD_ROLES; thread++) {
        uint64_t last_ns = metrics->heartbeats_ns[thread];
        if (last_ns && now_ns > last_ns + threads[thread].stall_seconds * MYR_NS_PER_SECOND)
            return threads[thread].name;
    }
    return NULL;
}

static double value_of(const myr_metrics *metrics, myr_metric metric) {
    return (double)metrics->values[metric] / descriptions[metric].divisor;
}

static uint64_t client_count(const myr_metrics *metrics) {
    return metrics->values[MYR_METRIC_PLAYERS] + metrics->values[MYR_METRIC_SPECTATORS];
}

static void write_heading(myr_writer *text, const char *name, const char *type, const char *help) {
    myr_write_format(text, "# HELP myriad_%s %s\n# TYPE myriad_%s %s\n", name, help, name, type);
}

static void write_tick_histogram(const myr_metrics *metrics, myr_writer *text) {
    write_heading(text, "tick_seconds", "histogram", "Wall time of whole ticks.");
    uint64_t ticks = 0;
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
        ticks += metrics->ticks_in_bucket[bucket];
        myr_write_format(text, "myriad_tick_seconds_bucket{le=\"%g\"} %" PRIu64 "\n", bucket_seconds[bucket],
                         ticks);
    }
    ticks += metrics->ticks_in_bucket[BUCKETS];
    myr_write_format(text, "myriad_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n", ticks);
    myr_write_format(text, "myriad_tick_seconds_sum %.9f\n", seconds(metrics->all_ticks_ns));
    myr_write_format(text, "myriad_tick_seconds_count %" PRIu64 "\n", ticks);
}

void myr_metrics_write_prometheus(const myr_metrics *metrics, myr_writer *text) {
    for (myr_metric metric = 0; metric < MYR_METRIC_COUNT; metric++) {
        const char *name = descriptions[metric].name;
        write_heading(text, name, metric < MYR_METRIC_OVERRUNS ? "gauge" : "counter",
                      descriptions[metric].help);
        myr_write_format(text, "myriad_%s %.15g\n", name, value_of(metrics, metric));
    }
    write_heading(text, "clients", "gauge", "Connected players and spectators.");
    myr_write_format(text, "myriad_clients %" PRIu64 "\n", client_count(metrics));
    write_tick_histogram(metrics, text);
    write_heading(text, "system_seconds_total", "counter", "Wall time in each system of the tick.");
    for (size_t system = 0; system < MOST_SYSTEMS; system++) {
        const char *name = metrics->systems[system].name;
        if (name)
            myr_write_format(text, "myriad_system_seconds_total{system=\"%s\"} %.9f\n", name,
                             seconds(metrics->systems[system].ns));
    }
    write_heading(text, "build_info", "gauge", "The server's version.");
    myr_write_format(text, "myriad_build_info{version=\"%s\"} 1\n", myr_version());
}

static const char *json_boolean_text(bool value) {
    return value ? "true" : "false";
}

static void write_about(myr_metrics *metrics, myr_writer *text) {
    pthread_mutex_lock(&metrics->about_lock);
    myr_server_about about = metrics->about;
    pthread_mutex_unlock(&metrics->about_lock);
    json_t *names = json_array();
    for (int seat = 0; seat < MYR_MAX_PLAYERS; seat++)
        if (about.players[seat][0]) json_array_append_new(names, myr_json_from_text(about.players[seat]));
    json_t *fields =
        json_pack("{s:o, s:o, s:o, s:o, s:b}", "name", myr_json_from_text(about.name), "scenario",
                  myr_json_from_text(about.scenario), "map", myr_json_from_text(about.map), "player_names",
                  names, "password", about.needs_password);
    char *members = json_dumps(fields, JSON_COMPACT | JSON_EMBED);
    myr_write_format(text, ",%s", members);
    free(members);
    json_decref(fields);
}

void myr_metrics_write_status(myr_metrics *metrics, myr_writer *text) {
    uint64_t now_ns = myr_now_ns();
    myr_write_format(text, "{\"version\":\"%s\",\"phase\":\"%s\",\"paused\":%s,\"healthy\":%s", myr_version(),
                     metrics->phase, json_boolean_text(metrics->values[MYR_METRIC_PAUSED]),
                     json_boolean_text(!myr_metrics_stalled_thread(metrics, now_ns)));
    for (myr_metric metric = 0; metric < MYR_METRIC_COUNT; metric++)
        if (descriptions[metric].status_key)
            myr_write_format(text, ",\"%s\":%.15g", descriptions[metric].status_key,
                             value_of(metrics, metric));
    write_about(metrics, text);
    myr_write_format(text, ",\"clients\":%" PRIu64 ",\"uptime_seconds\":%.0f}\n", client_count(metrics),
                     seconds(now_ns - metrics->started_ns));
}
