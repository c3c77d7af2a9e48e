#include "tools/soak/summary.h"

#include "shared/base/json.h"
#include "shared/base/memory.h"
#include "shared/base/version.h"
#include "tools/soak/report.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LISTED_FAILURES = 20 };

json_t *myr_summary_row(const json_t *report) {
    json_t *row = json_object();
    for (const char *const *key =
             MYR_NAMES("seed", "ticks", "hash", "winning_team", "decided_tick", "failures");
         *key; key++)
        json_object_set(row, *key, json_object_get(report, *key));
    json_object_set_new(row, "verdict",
                        json_string(json_is_true(json_object_get(report, "passed")) ? "passed" : "failed"));
    json_t *tick_ms = json_object_get(report, "tick_ms");
    json_object_set(row, "mean_ms", json_object_get(tick_ms, "mean"));
    json_object_set(row, "p99_ms", json_object_get(tick_ms, "p99"));
    return row;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// Over the rows that have the figure; null if none has.
static json_t *spread_of(const json_t *rows, const char *key) {
    double *values = MYR_NEW_ARRAY(double, json_array_size(rows) + 1);
    size_t index, count = 0;
    json_t *row;
    json_array_foreach(rows, index, row) if (json_is_number(json_object_get(row, key))) values[count++] =
        myr_report_figure(row, key);
    qsort(values, count, sizeof *values, ascending);
    json_t *spread =
        count ? json_pack("{s:f, s:f, s:f}", "min", values[0], "median",
                          (values[(count - 1) / 2] + values[count / 2]) / 2, "max", values[count - 1])
              : json_null();
    free(values);
    return spread;
}

static void add_outcomes(json_t *summary, const json_t *rows) {
    json_int_t wins[MYR_MAX_PLAYERS] = {0}, draws = 0, undecided = 0, teams = 0;
    size_t index;
    json_t *row, *wins_by_team = json_array();
    json_array_foreach(rows, index, row) {
        const json_t *team = json_object_get(row, "winning_team");
        if (json_is_integer(team)) {
            wins[json_integer_value(team)]++;
            teams = MYR_MAX(teams, json_integer_value(team) + 1);
        } else if (json_is_integer(json_object_get(row, "decided_tick"))) {
            draws++;
        } else {
            undecided++;
        }
    }
    for (json_int_t team = 0; team < teams; team++)
        json_array_append_new(wins_by_team, json_integer(wins[team]));
    json_object_update_new(
        summary, json_pack("{s:o, s:I, s:I}", "wins", wins_by_team, "draws", draws, "undecided", undecided));
}

static void add_failures(json_t *summary, const json_t *rows, uint32_t wanted) {
    json_t *row, *failures = json_array();
    size_t index, failed = 0, runs = json_array_size(rows);
    json_array_foreach(rows, index, row) {
        const char *first = json_string_value(json_array_get(json_object_get(row, "failures"), 0));
        if (first && failed++ < MOST_LISTED_FAILURES)
            json_array_append_new(failures, json_sprintf("seed %s: %s", myr_report_text(row, "seed"), first));
    }
    if (failed) json_array_insert_new(failures, 0, json_sprintf("%zu of %zu runs failed", failed, runs));
    if (runs < wanted)
        json_array_insert_new(failures, 0,
                              json_sprintf("interrupted after %zu of %" PRIu32 " seeds", runs, wanted));
    json_object_update_new(summary, json_pack("{s:I, s:b, s:o}", "failed", (json_int_t)failed, "passed",
                                              !json_array_size(failures), "failures", failures));
}

json_t *myr_summary_create(const myr_soak_options *options, const json_t *rows, double seconds) {
    myr_seed_range seeds = options->seeds;
    json_t *summary = json_pack(
        "{s:o, s:o, s:s, s:I, s:i, s:f}", "seeds",
        json_sprintf("%" PRIu64 "-%" PRIu64, seeds.first, seeds.first + seeds.count - 1), "scenario",
        myr_json_from_text(myr_soak_scenario_name(&options->server.setup)), "version", myr_version(), "runs",
        (json_int_t)json_array_size(rows), "jobs", (int)options->jobs, "wall_seconds", seconds);
    add_outcomes(summary, rows);
    for (const char *const *key = MYR_NAMES("decided_tick", "mean_ms", "p99_ms"); *key; key++)
        json_object_set_new(summary, *key, spread_of(rows, *key));
    add_failures(summary, rows, seeds.count);
    return summary;
}

void myr_summary_write_wins(const json_t *summary, myr_writer *text) {
    size_t team;
    json_t *wins;
    json_array_foreach(json_object_get(summary, "wins"), team, wins)
        myr_write_format(text, "team %zu: %.0f, ", team, json_number_value(wins));
    myr_write_format(text, "draws: %.0f, undecided: %.0f", myr_report_figure(summary, "draws"),
                     myr_report_figure(summary, "undecided"));
}

static void print_spread(const char *label, const json_t *spread, int decimals, const char *unit) {
    if (json_is_object(spread))
        printf("%-12s%.*f to %.*f %s, median %.*f\n", label, decimals, myr_report_figure(spread, "min"),
               decimals, myr_report_figure(spread, "max"), unit, decimals,
               myr_report_figure(spread, "median"));
}

void myr_summary_print(const json_t *summary, bool as_json) {
    if (as_json) {
        char *line = json_dumps(summary, JSON_COMPACT | JSON_REAL_PRECISION(12));
        fprintf(stderr, "%s\n", line);
        free(line);
        return;
    }
    myr_writer wins = {0};
    myr_summary_write_wins(summary, &wins);
    printf("\nSummary     seeds %s: %.0f runs, %.0f at a time, in %.1f s\nWins        %.*s\n",
           myr_report_text(summary, "seeds"), myr_report_figure(summary, "runs"),
           myr_report_figure(summary, "jobs"), myr_report_figure(summary, "wall_seconds"), (int)wins.size,
           (const char *)wins.data);
    myr_writer_free(&wins);
    print_spread("Decided in", json_object_get(summary, "decided_tick"), 0, "ticks");
    print_spread("Mean tick", json_object_get(summary, "mean_ms"), 3, "ms");
    print_spread("p99 tick", json_object_get(summary, "p99_ms"), 3, "ms");
    myr_soak_print_verdict(summary);
    fflush(stdout);
}
