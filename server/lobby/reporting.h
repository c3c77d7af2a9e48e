// What the host is told of each match: the checks of its map, and its result.
#pragma once

#include "server/lobby/state.h"

// Logs the problems and the distances of a host's own map, unless it is the one that was checked last.
void myr_report_map(myr_lobby *lobby, const myr_scenario *scenario);
// For a match that is over. Logs it, and adds it to the results file.
void myr_report_result(myr_lobby *lobby);
