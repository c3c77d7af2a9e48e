// The summary of a sweep: who won how often, how long matches lasted, and how fast they ran.
#pragma once

#include "tools/soak/options.h"

#include <jansson.h>

// The few members of a report that the summary and the page's table need.
json_t *myr_summary_row(const json_t *report);
// `rows` is a list of those, which is short if the sweep was interrupted.
json_t *myr_summary_create(const myr_soak_options *options, const json_t *rows, double seconds);
// As JSON it goes to stderr, so that stdout has one line for each seed.
void myr_summary_print(const json_t *summary, bool as_json);
// Such as "team 0: 4, team 1: 5, draws: 1".
void myr_summary_write_wins(const json_t *summary, myr_writer *text);
