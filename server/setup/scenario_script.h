// The part of a scenario file that makes a mode: its definitions, its script, and what the host may choose.
#pragma once

#include "server/setup/draft.h"

#define MYR_MODE_KEYS "defs", "script", "options", "sizes", "size", "time_limit", "unit_room"

// Before the map and the units, which may depend on it.
bool myr_read_mode(myr_draft *draft, const json_t *document, const char *path, myr_error *error);
// Applies the host's options, to any scenario.
bool myr_choose_mode_options(myr_mode_options *offered, const myr_setup_options *options, myr_error *error);
