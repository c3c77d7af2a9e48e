// The report on a finished soak. The text is made from the JSON, so the two cannot disagree.
#pragma once

#include "tools/soak/monitor.h"

#include <jansson.h>

// Its `seed` is held as text, since half of all seeds are too large for jansson, and printed as a number. It
// has passed until failures are added.
json_t *myr_soak_report(const myr_monitor *monitor);
// For a run of a sweep that crashed or never began: what was to run, and the failure.
json_t *myr_soak_report_of_lost_run(const myr_soak_options *options, uint64_t seed, const myr_error *cause);
bool myr_soak_report_print(const json_t *report, bool as_json, myr_error *error);
// The text's last lines, from the `failures` of a report or a summary.
void myr_soak_print_verdict(const json_t *report);

// Zero, and "", for a member that is missing or null.
static inline double myr_report_figure(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline const char *myr_report_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
