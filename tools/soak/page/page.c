#include "tools/soak/page/page.h"

#include "shared/base/file.h"
#include "tools/soak/page/markup.h"
#include "tools/soak/page/plot.h"
#include "tools/soak/page/run_plots.h"
#include "tools/soak/report.h"
#include "tools/soak/summary.h"

#include <stdlib.h>

static const char style[] =
    ":root{color-scheme:dark}"
    "body{background:#12161c;color:#dfe5ee;font:15px/1.45 system-ui,sans-serif;max-width:1200px;"
    "margin:0 auto;padding:24px;overflow-wrap:anywhere}"
    "h1{font-size:26px;margin:0}h2{font-size:18px;margin:28px 0 8px}"
    "h1 b{font-size:14px;padding:3px 10px;border-radius:12px;vertical-align:middle;white-space:nowrap}"
    ".passed{background:#1d4d33;color:#a6f0c3}.failed{background:#5e2129;color:#ffc2c8}"
    "p,small,dt,th{color:#93a0b4;font-weight:400}p{margin:4px 0}"
    "ul.failed{border-radius:8px;padding:10px 14px 10px 32px}"
    "dl,.figures{display:grid;gap:12px;margin:16px 0}"
    "dl{grid-template-columns:repeat(auto-fit,minmax(128px,1fr))}dt{font-size:13px}dd{margin:0;font-size:"
    "21px}"
    ".figures{grid-template-columns:repeat(auto-fill,minmax(min(460px,100%),1fr))}"
    "dl div,figure{background:#1b212b;border-radius:8px;padding:10px 14px;margin:0}"
    "figcaption{font-weight:600;margin-bottom:8px}svg{display:block;width:100%}.map{max-height:380px}"
    ".map image{filter:brightness(.62)}.plot text{fill:#93a0b4;font-size:12px}.rule{stroke:#303a48}"
    ".line,.dots,.units,.buildings{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}"
    ".line{stroke-width:1.5}.dots{stroke-width:6}.area{fill:currentColor}.units{stroke-width:1.1}"
    ".buildings{stroke-width:2.2;stroke-linecap:square}"
    ".legend{display:flex;flex-wrap:wrap;gap:2px 14px;list-style:none;margin:8px 0 "
    "0;padding:0;font-size:13px}"
    ".legend i{display:inline-block;width:10px;height:10px;border-radius:2px;margin-right:6px}"
    ".table{overflow:auto;max-height:600px}"
    "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums;white-space:nowrap}"
    "td,th{padding:4px 10px;text-align:right;border-bottom:1px solid #2a3340}"
    "details{border-top:1px solid #2a3340;padding:10px 0}summary{cursor:pointer}details h1{margin-top:12px}";

// A column of a table, or a tile: one member of a report.
typedef struct {
    const char *heading, *key;
} column;

static const column client_columns[] = {{"Seat", "player"},
                                        {"Mean kB/s", "kBps_mean"},
                                        {"Peak kB/s", "kBps_peak"},
                                        {"p99 error, px", "error_px_p99"},
                                        {"p99 lag, ms", "lag_ms_p99"},
                                        {"First view, ms", "first_view_ms"},
                                        {0}};
static const column run_columns[] = {{"Seed", "seed"},
                                     {"Verdict", "verdict"},
                                     {"Winning team", "winning_team"},
                                     {"Decided at tick", "decided_tick"},
                                     {"Ticks", "ticks"},
                                     {"Mean tick, ms", "mean_ms"},
                                     {"p99 tick, ms", "p99_ms"},
                                     {"Hash", "hash"},
                                     {0}};

static bool has_passed(const json_t *report) {
    return !json_array_size(json_object_get(report, "failures"));
}

static const char *verdict_of(const json_t *report) {
    return has_passed(report) ? "passed" : "failed";
}

static void write_value(myr_writer *html, const json_t *value) {
    if (json_is_number(value))
        myr_page_figure(html, json_number_value(value));
    else if (json_is_string(value))
        myr_page_text(html, json_string_value(value));
    else
        myr_write_format(html, "&ndash;");
}

static void write_member(myr_writer *html, const char *before, const json_t *object, const char *key) {
    myr_write_format(html, "%s", before);
    write_value(html, json_object_get(object, key));
}

static void write_tile(myr_writer *html, const char *heading, const json_t *object, const char *key) {
    myr_write_format(html, "<div><dt>%s</dt>", heading);
    write_member(html, "<dd>", object, key);
    myr_write_format(html, "</dd></div>");
}

// With `numbered`, a first column of that heading counts the rows.
static void write_table(myr_writer *html, const char *title, const char *numbered, const column *columns,
                        const json_t *rows) {
    myr_write_format(html, "<h2>%s</h2><div class=\"table\"><table><tr>", title);
    if (numbered) myr_write_format(html, "<th>%s", numbered);
    for (const column *it = columns; it->key; it++) myr_write_format(html, "<th>%s", it->heading);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        myr_write_format(html, "\n<tr%s>", has_passed(row) ? "" : " class=\"failed\"");
        if (numbered) myr_write_format(html, "<td>%zu", index);
        for (const column *it = columns; it->key; it++) write_member(html, "<td>", row, it->key);
    }
    myr_write_format(html, "</table></div>\n");
}

static void write_heading(myr_writer *html, const json_t *report) {
    write_member(html, "<h1>", report, "scenario");
    myr_write_format(html, " <b class=\"%s\">%s</b></h1>\n", verdict_of(report), verdict_of(report));
}

static void write_failures(myr_writer *html, const json_t *report) {
    if (has_passed(report)) return;
    size_t index;
    json_t *failure;
    myr_write_format(html, "<ul class=\"failed\">");
    json_array_foreach(json_object_get(report, "failures"), index, failure) {
        myr_write_format(html, "<li>");
        write_value(html, failure);
    }
    if (*myr_report_text(report, "repeat")) {
        write_member(html, "<li>To repeat it: <code>", report, "repeat");
        myr_write_format(html, "</code>");
    }
    myr_write_format(html, "</ul>\n");
}

static void write_run_facts(myr_writer *html, const json_t *report) {
    write_member(html, "<p>Map ", report, "map");
    write_member(html, " &middot; seed ", report, "seed");
    write_member(html, " &middot; ticks ", report, "first_tick");
    write_member(html, " to ", report, "ticks");
    if (json_is_integer(json_object_get(report, "winning_team"))) {
        write_member(html, " &middot; team ", report, "winning_team");
        write_member(html, " won at tick ", report, "decided_tick");
    } else if (json_is_integer(json_object_get(report, "decided_tick"))) {
        write_member(html, " &middot; a draw at tick ", report, "decided_tick");
    }
    write_member(html, "<p>Myriad ", report, "version");
    write_member(html, " &middot; threads ", report, "threads");
    write_member(html, " &middot; SIMD ", report, "simd");
    write_member(html, " &middot; hash ", report, "hash");
    write_member(html, " &middot; invariants checked at ", report, "checked_ticks");
    myr_write_format(html, " ticks</p>\n");
}

static char *as_text(myr_writer *html) {
    myr_write_u8(html, 0);
    return (char *)html->data;
}

char *myr_page_run_section(const json_t *report, const myr_monitor *monitor) {
    const json_t *tick_ms = json_object_get(report, "tick_ms"), *clients = json_object_get(report, "clients");
    myr_writer html = {0};
    write_heading(&html, report);
    write_run_facts(&html, report);
    write_failures(&html, report);
    myr_write_format(&html, "<dl>");
    write_tile(&html, "Mean tick, ms", tick_ms, "mean");
    write_tile(&html, "p99 tick, ms", tick_ms, "p99");
    write_tile(&html, "Longest tick, ms", tick_ms, "max");
    write_tile(&html, "Units at the start", report, "units");
    write_tile(&html, "Survivors", report, "survivors");
    write_tile(&html, "Kills", report, "kills");
    write_tile(&html, "Memory, MB", report, "rss_mb");
    write_tile(&html, "Wall time, s", report, "wall_seconds");
    myr_write_format(&html, "</dl>\n<div class=\"figures\">");
    myr_page_plot_run(monitor->history, report, &html);
    myr_write_bytes(&html, monitor->map_picture.data, monitor->map_picture.size);
    myr_write_format(&html, "</div>\n");
    if (json_array_size(clients)) write_table(&html, "Clients", "Client", client_columns, clients);
    return as_text(&html);
}

void myr_page_fold_section(const json_t *report, const char *section, myr_writer *html) {
    write_member(html, has_passed(report) ? "<details><summary>Seed " : "<details open><summary>Seed ",
                 report, "seed");
    myr_write_format(html, ": %s</summary>\n%s</details>\n", verdict_of(report), section);
}

static void plot_by_seed(myr_writer *html, const char *title, const char *unit, const column *columns,
                         const json_t *rows) {
    enum { LARGEST_LABEL = 1000000 }; // larger seeds would not fit under the axis
    double first = strtod(myr_report_text(json_array_get(rows, 0), "seed"), NULL);
    myr_plot plot = {
        .title = title, .unit = unit, .x_name = first < LARGEST_LABEL ? "seed" : "run", .dotted = true};
    myr_plot_begin(&plot, (uint32_t)json_array_size(rows));
    for (uint32_t i = 0; i < plot.count; i++) plot.x[i] = (first < LARGEST_LABEL ? first : 1) + i;
    for (const column *it = columns; it->key; it++) {
        double *values = myr_plot_add(&plot, it == columns ? MYR_PLOT_MAIN_COLOUR : MYR_PLOT_WORST_COLOUR,
                                      "%s", it->heading);
        for (uint32_t i = 0; i < plot.count; i++)
            values[i] = myr_report_figure(json_array_get(rows, i), it->key);
    }
    myr_plot_finish(&plot, html);
}

char *myr_page_sweep_section(const json_t *summary, const json_t *rows, const char *runs) {
    myr_writer html = {0};
    write_heading(&html, summary);
    write_member(&html, "<p>Seeds ", summary, "seeds");
    write_member(&html, " &middot; Myriad ", summary, "version");
    myr_write_format(&html, "<p>Wins &middot; ");
    myr_summary_write_wins(summary, &html);
    myr_write_format(&html, "</p>\n");
    write_failures(&html, summary);
    myr_write_format(&html, "<dl>");
    write_tile(&html, "Runs", summary, "runs");
    write_tile(&html, "Failed", summary, "failed");
    write_tile(&html, "Median deciding tick", json_object_get(summary, "decided_tick"), "median");
    write_tile(&html, "Median mean tick, ms", json_object_get(summary, "mean_ms"), "median");
    write_tile(&html, "Worst p99 tick, ms", json_object_get(summary, "p99_ms"), "max");
    write_tile(&html, "Wall time, s", summary, "wall_seconds");
    myr_write_format(&html, "</dl>\n<div class=\"figures\">");
    plot_by_seed(&html, "Tick time", "ms", (const column[]){{"mean", "mean_ms"}, {"p99", "p99_ms"}, {0}},
                 rows);
    plot_by_seed(&html, "Length of the match", "ticks", (const column[]){{"last tick", "ticks"}, {0}}, rows);
    myr_write_format(&html, "</div>\n");
    write_table(&html, "Runs", NULL, run_columns, rows);
    myr_write_format(
        &html, "<h2>Runs in full <small>the first that failed, and the first that passed</small></h2>\n%s",
        runs);
    return as_text(&html);
}

bool myr_page_save(const char *path, const json_t *report, const char *body, myr_error *error) {
    myr_writer html = {0};
    myr_write_format(&html, "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
                            "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                            "<meta http-equiv=\"Content-Security-Policy\" "
                            "content=\"default-src 'none';img-src data:;style-src 'unsafe-inline'\">\n");
    write_member(&html, "<title>Soak of ", report, "scenario");
    myr_write_format(&html, ": %s</title>\n<style>%s</style>\n%s</html>\n", verdict_of(report), style, body);
    bool saved = myr_file_write(path, html.data, html.size, error);
    myr_writer_free(&html);
    return saved;
}
