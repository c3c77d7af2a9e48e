// The plots of one run.
#pragma once

#include "tools/soak/history.h"

#include <jansson.h>

// Tick time, time by system, units, and bandwidth if the report has clients.
void myr_page_plot_run(const myr_history *history, const json_t *report, myr_writer *html);
