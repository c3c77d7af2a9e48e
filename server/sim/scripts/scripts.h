// The mode that a Lua script makes. docs/scripting.md describes what a script sees.
#pragma once

#include "server/sim/world/world.h"

// Whether it compiles and its top level runs. Logs a warning for what looks like a misspelt hook.
bool myr_script_check(const myr_scenario_script *source, myr_error *error);

// Once the players are seated. A script that does not load fails its match at once.
myr_script *myr_script_create(myr_sim *sim, const myr_scenario_script *source);
void myr_script_destroy(myr_script *script);
void myr_script_start(myr_sim *sim);
// The last system of a tick, so that the script sees the sorted world.
void myr_run_script(myr_sim *sim);

void myr_script_save(const myr_sim *sim, myr_writer *writer);
bool myr_script_load(myr_sim *sim, myr_reader *reader, myr_error *error);
uint64_t myr_script_hash(const myr_sim *sim);
