#include "tools/soak/report.h"

#include "shared/base/clock.h"
#include "shared/base/json.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/base/version.h"
#include "tools/soak/usage.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void set_real(json_t *object, const char *key, double real) {
    json_object_set_new(object, key, isfinite(real) ? json_real(real) : json_null());
}

static json_t *player_or_null(int player) {
    return player < 0 ? json_null() : json_integer(player);
}

static double ratio(uint64_t amount, uint64_t count) {
    return count ? (double)amount / (double)count : 0;
}

static void add_origin(json_t *report, const myr_soak_options *options, uint64_t seed, const char *map) {
    const char *scenario = options->server.match.resume_path ? options->resumed_title
                                                             : myr_soak_scenario_name(&options->server.setup);
    json_object_set_new(report, "seed", json_sprintf("%" PRIu64, seed));
    json_object_set_new(report, "scenario", myr_json_from_text(scenario));
    json_object_set_new(report, "map", myr_json_from_text(map));
    json_object_set_new(report, "version", json_string(myr_version()));
}

static void add_battle(json_t *report, const myr_monitor *monitor) {
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, monitor->hash);
    set_count(report, "units", monitor->first_units);
    set_count(report, "first_tick", monitor->first_tick);
    set_count(report, "ticks", monitor->tick);
    set_count(report, "threads", myr_workers_count(monitor->options->server.match.sim.workers));
    json_object_set_new(report, "simd", json_string(monitor->simd));
    json_object_set_new(report, "hash", json_string(hash));
    json_t *alive = json_array();
    for (uint32_t index = 0; index < monitor->alive_count; index++)
        json_array_append_new(alive, json_integer(monitor->alive[index]));
    json_object_set_new(report, "alive", alive);
    set_count(report, "survivors", monitor->survivors);
    set_count(report, "shots", monitor->totals.shots);
    set_count(report, "hits", monitor->totals.hits);
    set_count(report, "kills", monitor->totals.kills);
    set_count(report, "built", monitor->totals.built);
    json_object_set_new(report, "winner", player_or_null(monitor->winner));
    myr_outcome outcome = monitor->outcome;
    json_object_set_new(report, "winning_team", player_or_null(outcome.decided ? outcome.winning_team : -1));
    json_object_set_new(report, "decided_tick", outcome.decided ? json_integer(outcome.tick) : json_null());
    set_count(report, "unit_ticks", monitor->totals.unit_ticks);
}

static void add_costs(json_t *report, const myr_monitor *monitor) {
    const myr_timings *ticks = &monitor->ticks;
    json_t *tick_ms = json_object(), *systems = json_object();
    set_real(tick_ms, "mean", myr_timings_mean_ms(ticks));
    set_real(tick_ms, "p50", myr_timings_percentile_ms(ticks, 50));
    set_real(tick_ms, "p99", myr_timings_percentile_ms(ticks, 99));
    set_real(tick_ms, "max", myr_timings_longest_ms(ticks));
    json_object_set_new(report, "tick_ms", tick_ms);
    set_real(report, "ns_per_unit_tick", ratio(ticks->total_ns, monitor->totals.unit_ticks));
    for (uint32_t system = 0; system < myr_system_count(); system++)
        set_real(systems, myr_system_name(system),
                 ratio(monitor->system_ns[system], ticks->count) / MYR_NS_PER_MS);
    json_object_set_new(report, "systems", systems);
    set_real(report, "serial_share", 1 - fmin(1, ratio(monitor->parallel_ns, ticks->total_ns)));
    set_real(report, "cpu_ms_per_tick", ratio(monitor->cpu_ns, ticks->count) / MYR_NS_PER_MS);
    set_real(report, "wall_seconds", ratio(monitor->wall_ns, MYR_NS_PER_SECOND));
    set_real(report, "candidates_per_search",
             ratio(monitor->effort.search_candidates, monitor->effort.searches));
    set_real(report, "candidates_per_shell",
             ratio(monitor->effort.shell_candidates, monitor->effort.shell_steps));
    set_real(report, "rss_mb", myr_usage_now().peak_resident_mb);
}

static json_t *describe_client(myr_soak_client_report client) {
    json_t *object = json_object(), *bytes = json_object();
    json_object_set_new(object, "player", player_or_null(client.player));
    set_real(object, "kBps_mean", client.kBps_mean);
    set_real(object, "kBps_peak", client.kBps_peak);
    set_real(object, "error_px_p99", client.error_px_p99);
    set_real(object, "error_pixels_p99", client.error_pixels_p99);
    set_real(object, "hull_degrees_p99", client.hull_degrees_p99);
    set_real(object, "turret_degrees_p99", client.turret_degrees_p99);
    set_real(object, "units_wrong", client.units_wrong);
    set_real(object, "shots_shown", client.shots_shown);
    set_real(object, "lag_ms_p99", client.lag_ms_p99);
    set_real(object, "count_error", client.count_error);
    set_real(object, "blocks_right", client.blocks_right);
    set_real(object, "first_view_ms", client.first_view_ms);
    for (int kind = 0; kind < MYR_TRAFFIC_KINDS; kind++)
        set_count(bytes, myr_traffic_name((myr_traffic_kind)kind), (uint64_t)client.traffic.bytes[kind]);
    json_object_set_new(object, "bytes", bytes);
    return object;
}

json_t *myr_soak_report(const myr_monitor *monitor) {
    json_t *report = json_object(), *clients = json_array();
    add_origin(report, monitor->options, monitor->seed,
               *monitor->map_name ? monitor->map_name : "open ground");
    add_battle(report, monitor);
    add_costs(report, monitor);
    set_count(report, "checked_ticks", monitor->checked_ticks);
    set_count(report, "violations", monitor->violations);
    json_object_update_new(report, json_pack("{s:b, s:b, s:[], s:n}", "interrupted", monitor->interrupted,
                                             "passed", true, "failures", "repeat"));
    for (uint32_t client = 0; monitor->clients && client < monitor->options->clients.count; client++)
        json_array_append_new(clients, describe_client(myr_soak_clients_report(monitor->clients, client)));
    json_object_set_new(report, "clients", clients);
    return report;
}

json_t *myr_soak_report_of_lost_run(const myr_soak_options *options, uint64_t seed, const myr_error *cause) {
    json_t *report = json_object();
    add_origin(report, options, seed, "unknown");
    json_object_update_new(
        report, json_pack("{s:b, s:[o]}", "passed", false, "failures", myr_json_from_text(cause->text)));
    return report;
}

static double figure(const json_t *object, const char *key) {
    return myr_report_figure(object, key);
}

static void print_clean(const char *text) {
    char clean[sizeof(myr_path)];
    myr_text_clean(clean, sizeof clean, text);
    fputs(clean, stdout);
}

static void print_origin(const json_t *report) {
    printf("Scenario    ");
    print_clean(myr_report_text(report, "scenario"));
    printf(", map ");
    print_clean(myr_report_text(report, "map"));
    printf(", seed %s\nVersion     %s\n", myr_report_text(report, "seed"),
           myr_report_text(report, "version"));
}

void myr_soak_print_verdict(const json_t *report) {
    size_t index;
    json_t *failure;
    json_array_foreach(json_object_get(report, "failures"), index, failure) {
        printf("FAILED      ");
        print_clean(json_string_value(failure));
        putchar('\n');
    }
    if (!index) puts("Passed");
}

static void print_battle(const json_t *report) {
    printf("Match       %.0f units, ticks %.0f to %.0f, in %.1f s\n", figure(report, "units"),
           figure(report, "first_tick"), figure(report, "ticks"), figure(report, "wall_seconds"));
    printf("Battle      %.0f shots, %.0f hits, %.0f kills, %.0f built, %.0f survivors",
           figure(report, "shots"), figure(report, "hits"), figure(report, "kills"), figure(report, "built"),
           figure(report, "survivors"));
    if (json_is_integer(json_object_get(report, "winner")))
        printf("; player %.0f won at tick %.0f", figure(report, "winner"), figure(report, "decided_tick"));
    else if (json_is_integer(json_object_get(report, "decided_tick")))
        printf("; a draw at tick %.0f", figure(report, "decided_tick"));
    printf("\nHash        %s\n", json_string_value(json_object_get(report, "hash")));
    printf("Invariants  %.0f violations in %.0f checked ticks\n", figure(report, "violations"),
           figure(report, "checked_ticks"));
}

static void print_costs(const json_t *report) {
    const json_t *tick_ms = json_object_get(report, "tick_ms");
    double mean = figure(tick_ms, "mean");
    printf(
        "Machine     threads %.0f, SIMD %s; %.2f ms of processor a tick, %.1f %% serial, %.0f MB at most\n",
        figure(report, "threads"), json_string_value(json_object_get(report, "simd")),
        figure(report, "cpu_ms_per_tick"), 100 * figure(report, "serial_share"), figure(report, "rss_mb"));
    printf("Candidates  %.1f a target search, %.1f a shell and tick\n",
           figure(report, "candidates_per_search"), figure(report, "candidates_per_shell"));
    printf("Tick        mean %.3f ms, p50 %.3f, p99 %.3f, max %.3f; %.1f ns a unit and tick\n", mean,
           figure(tick_ms, "p50"), figure(tick_ms, "p99"), figure(tick_ms, "max"),
           figure(report, "ns_per_unit_tick"));
    const char *name;
    json_t *ms;
    json_object_foreach(json_object_get(report, "systems"), name, ms)
        printf("  %-14s %8.3f ms %5.1f %%\n", name, json_number_value(ms),
               mean > 0 ? 100 * json_number_value(ms) / mean : 0);
}

static void print_traffic(const json_t *clients) {
    double bytes[MYR_TRAFFIC_KINDS] = {0}, total = 0;
    for (size_t client = 0; client < json_array_size(clients); client++)
        for (int kind = 0; kind < MYR_TRAFFIC_KINDS; kind++) {
            const json_t *kinds = json_object_get(json_array_get(clients, client), "bytes");
            double more = figure(kinds, myr_traffic_name((myr_traffic_kind)kind));
            bytes[kind] += more;
            total += more;
        }
    printf("Stream      %.0f kB in all\n", total / 1000);
    for (int kind = 0; kind < MYR_TRAFFIC_KINDS && total > 0; kind++)
        printf("  %-14s %8.1f kB %5.1f %%\n", myr_traffic_name((myr_traffic_kind)kind), bytes[kind] / 1000,
               100 * bytes[kind] / total);
}

static void print_clients(const json_t *clients) {
    puts("Clients     ---- kB/s ---  ------------------ p99 ------------------  ---------- % ---------  "
         "first\n"
         "  seat       mean    peak       px  pixels    hull  turret   lag ms   wrong   shots  crowds  view "
         "ms");
    for (size_t index = 0; index < json_array_size(clients); index++) {
        const json_t *client = json_array_get(clients, index);
        if (json_is_integer(json_object_get(client, "player")))
            printf("  %-8.0f", figure(client, "player"));
        else
            printf("  %-8s", "watches");
        printf("%7.1f %7.1f  %7.1f %7.1f %7.1f %7.1f %8.0f %7.1f %7.1f %7.1f %8.0f\n",
               figure(client, "kBps_mean"), figure(client, "kBps_peak"), figure(client, "error_px_p99"),
               figure(client, "error_pixels_p99"), figure(client, "hull_degrees_p99"),
               figure(client, "turret_degrees_p99"), figure(client, "lag_ms_p99"),
               100 * figure(client, "units_wrong"), 100 * figure(client, "shots_shown"),
               100 * figure(client, "count_error"), figure(client, "first_view_ms"));
    }
    print_traffic(clients);
}

static void print_as_text(const json_t *report) {
    print_origin(report);
    if (json_object_get(report, "hash")) {
        print_battle(report);
        print_costs(report);
    }
    const json_t *clients = json_object_get(report, "clients");
    if (json_array_size(clients)) print_clients(clients);
    myr_soak_print_verdict(report);
}

static void print_as_json(const json_t *report) {
    json_t *rest = json_copy((json_t *)report);
    json_object_del(rest, "seed");
    printf("{\"seed\":%s,", myr_report_text(report, "seed"));
    json_dumpf(rest, stdout, JSON_COMPACT | JSON_EMBED | JSON_REAL_PRECISION(12));
    puts("}");
    json_decref(rest);
}

bool myr_soak_report_print(const json_t *report, bool as_json, myr_error *error) {
    (as_json ? print_as_json : print_as_text)(report);
    return (fflush(stdout) == 0 && !ferror(stdout)) || MYR_FAIL(error, "cannot write the report");
}
