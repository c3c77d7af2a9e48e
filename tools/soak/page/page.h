// --html: the report as one page, which has no script and loads nothing.
#pragma once

#include "tools/soak/monitor.h"

#include <jansson.h>

// Both give a page's body, to release with free(). `runs` are folded sections.
char *myr_page_run_section(const json_t *report, const myr_monitor *monitor);
char *myr_page_sweep_section(const json_t *summary, const json_t *rows, const char *runs);
// Appends a run's section, folded away under its seed if the run passed.
void myr_page_fold_section(const json_t *report, const char *section, myr_writer *html);

// The title comes from the report or the summary.
bool myr_page_save(const char *path, const json_t *report, const char *body, myr_error *error);
