#pragma once

#include "tests/server/stream/rig/rig.h"

#include <criterion/criterion.h>

enum { BUDGET = 50000 };

stream_rig *open_workload(const char *name, uint32_t units);
// From the text of a scenario file, in which ' stands for ".
stream_rig *open_scenario(const char *text);
// Pauses the match, and asserts that every client converges on it.
void expect_convergence(stream_rig *rig);
uint32_t count_units_of(const myr_picture *picture, uint32_t player);
myr_point px(double x, double y);
