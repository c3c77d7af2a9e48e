// The results file: one JSON object a line, for each match. Servers may share it.
#pragma once

#include "shared/base/json.h"

// Creates it if it is missing.
bool myr_results_check(const char *path, myr_error *error);
bool myr_results_append(const char *path, const json_t *line, myr_error *error);
// For a resumed match. First drops the line, if any, that was written for `match_file` since it `started`, in
// Unix time. That line's seed fills in for a null one.
bool myr_results_replace(const char *path, json_t *line, const char *match_file, int64_t started,
                         myr_error *error);
