#include "tools/soak/page/run_plots.h"

#include "shared/base/clock.h"
#include "tools/map/preview.h"
#include "tools/soak/page/plot.h"

#include <inttypes.h>

enum { NAMED_SYSTEMS = 7, MOST_UNSTACKED_PLAYERS = 4 };

// Value i of such a plot is for the stretch of ticks from point i to point i + 1.
static myr_plot plot_of_stretches(const myr_history *history, const char *title, const char *unit) {
    myr_plot plot = {.title = title, .unit = unit, .x_name = "tick"};
    myr_plot_begin(&plot, history->count - 1);
    for (uint32_t i = 0; i < plot.count; i++) plot.x[i] = history->points[i + 1].tick;
    return plot;
}

static double ms_per_tick(const myr_history_point *from, uint64_t ns) {
    return (double)ns / MYR_NS_PER_MS / (from[1].tick - from[0].tick);
}

static void plot_ticks(const myr_history *history, myr_writer *html) {
    myr_plot plot = plot_of_stretches(history, "Tick time", "ms");
    double *mean = myr_plot_add(&plot, MYR_PLOT_MAIN_COLOUR, "mean");
    double *longest =
        history->ticks_per_point > 1
            ? myr_plot_add(&plot, MYR_PLOT_WORST_COLOUR, "longest of each %" PRIu32, history->ticks_per_point)
            : NULL;
    for (uint32_t i = 0; i < plot.count; i++) {
        const myr_history_point *from = &history->points[i];
        mean[i] = ms_per_tick(from, from[1].ticks_ns - from[0].ticks_ns);
        if (longest) longest[i] = (double)from[1].longest_ns / MYR_NS_PER_MS;
    }
    myr_plot_finish(&plot, html);
}

// The slowest of those that are not in the mask.
static uint32_t slowest_system(const myr_history *history, uint32_t plotted) {
    const uint64_t *total_ns = history->points[history->count - 1].system_ns;
    uint32_t slowest = (uint32_t)__builtin_ctz(~plotted);
    for (uint32_t system = slowest; system < myr_system_count(); system++)
        if (!(plotted >> system & 1) && total_ns[system] > total_ns[slowest]) slowest = system;
    return slowest;
}

static void plot_systems(const myr_history *history, myr_writer *html) {
    static const uint32_t colours[NAMED_SYSTEMS + 1] = {0x4c9be8, 0xf2994a, 0x5cc98a, 0xe8647c,
                                                        0xa78bfa, 0xe6cf55, 0x53cbd6, 0x6b7686};
    myr_plot plot = plot_of_stretches(history, "Time by system", "ms a tick, stacked");
    plot.stacked = true;
    double *values = NULL;
    for (uint32_t rank = 0, plotted = 0; rank < myr_system_count(); rank++) {
        uint32_t system = slowest_system(history, plotted);
        plotted |= 1U << system;
        if (rank <= NAMED_SYSTEMS)
            values = myr_plot_add(&plot, colours[rank], "%s",
                                  rank < NAMED_SYSTEMS ? myr_system_name(system) : "the rest");
        for (uint32_t i = 0; i < plot.count; i++) {
            const myr_history_point *from = &history->points[i];
            values[i] += ms_per_tick(from, from[1].system_ns[system] - from[0].system_ns[system]);
        }
    }
    myr_plot_finish(&plot, html);
}

static void plot_units(const myr_history *history, myr_writer *html) {
    bool stacked = history->player_count > MOST_UNSTACKED_PLAYERS;
    myr_plot plot = {
        .title = "Units", .unit = stacked ? "alive, stacked" : "alive", .x_name = "tick", .stacked = stacked};
    myr_plot_begin(&plot, history->count);
    for (uint32_t i = 0; i < plot.count; i++) plot.x[i] = history->points[i].tick;
    for (uint32_t player = 0; player < history->player_count; player++) {
        double *units = myr_plot_add(&plot, myr_preview_player_colour(player), "player %" PRIu32, player);
        for (uint32_t i = 0; i < plot.count; i++) units[i] = history->points[i].units[player];
    }
    myr_plot_finish(&plot, html);
}

// Over the second before the point, since packets come less often than ticks. The run's first bytes, which
// loaded the match, are left out.
static double kilobytes_per_second(const myr_history *history, uint32_t point, uint32_t client) {
    const myr_history_point *to = &history->points[point], *from = to;
    while (from > &history->points[1] && to->at_ns - from->at_ns < MYR_NS_PER_SECOND) from--;
    double seconds = (double)(to->at_ns - from->at_ns) / MYR_NS_PER_SECOND;
    return (double)(to->client_bytes[client] - from->client_bytes[client]) / 1000 / MYR_MAX(seconds, 1);
}

static void plot_bandwidth(const myr_history *history, const json_t *clients, myr_writer *html) {
    myr_plot plot = plot_of_stretches(history, "Bandwidth", "kB in the last second, to each client");
    for (uint32_t client = 0; client < history->client_count; client++) {
        const json_t *player = json_object_get(json_array_get(clients, client), "player");
        uint32_t colour = myr_preview_player_colour(
            json_is_integer(player) ? (uint32_t)json_integer_value(player) : client);
        double *rate = myr_plot_add(&plot, colour, "client %" PRIu32, client);
        for (uint32_t i = 0; i < plot.count; i++) rate[i] = kilobytes_per_second(history, i + 1, client);
    }
    myr_plot_finish(&plot, html);
}

void myr_page_plot_run(const myr_history *history, const json_t *report, myr_writer *html) {
    plot_ticks(history, html);
    plot_systems(history, html);
    plot_units(history, html);
    if (history->client_count) plot_bandwidth(history, json_object_get(report, "clients"), html);
}
