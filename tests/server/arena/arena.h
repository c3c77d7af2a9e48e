// One match for a test to play. A suite that uses it has `.fini = arena_close`.
#pragma once

#include <criterion/criterion.h>

#include "server/setup/setup.h"
#include "server/sim/sim.h"

typedef struct {
    myr_scenario *scenario;
    myr_sim *sim;
    const myr_frame *frame;
    uint64_t file_seed; // of the scenario files that follow; 1 unless set
} arena_state;

extern arena_state arena;

void arena_open(myr_setup_options options, const myr_sim_config *config);
#define ARENA_FILE "battle.json"
// Writes ARENA_FILE from a scenario file's keys, with ' for ", and opens it.
void arena_open_file(const char *format, ...) MYR_PRINTF(1, 2);
// Kinds for the scenario files that follow, written likewise.
void arena_define(const char *units);
void arena_close(void);

// Both check the invariants at the end.
void arena_run(uint32_t ticks);
void arena_run_until_decided(uint32_t most_ticks);
// For all the player's units, unless it has a choice other than ids. Takes one tick.
void arena_order(myr_order order);
// Goes on from a saved copy of the match.
void arena_reload(void);

uint8_t arena_kind(const char *name);
myr_point arena_px(double x, double y);
// Of one kind, or of any if that is NULL.
uint32_t arena_count(uint32_t player, const char *kind);
// Of the first unit with that tag, or MYR_NO_ROW.
uint32_t arena_row(const char *tag);
double arena_health(const char *tag);
// The first record of that kind, or NULL.
const myr_building *arena_building(const char *kind);
