// A small scripted match, for the fuzzers of scripts and of what they save.
#pragma once

#include <stdlib.h>

#include "server/sim/sim.h"
#include "shared/map/region.h"

#define EXAMPLE_SCRIPT                                                                                       \
    "state.list = {1, 2.5, 'three', {true}, name = 'x', [false] = -7}\n"                                     \
    "function on_start() state.same = state.list; match.objective{name = 'a', region = 'hill', holder = 0, " \
    "reinforces = true} end\n"                                                                               \
    "function on_death(unit) state.last = unit end\n"                                                        \
    "function on_tick(tick)\n"                                                                               \
    "  for key, value in pairs(state) do state.seen = tostring(key) .. tostring(value) .. 2 ^ tick end\n"    \
    "  match.spawn{player = 1, tag = 't' .. tick, x = math.random(900), y = 500, count = 3, rally = {1, "    \
    "1}}\n"                                                                                                  \
    "  pcall(match.reinforce, {objective = 'a', count = 2}); match.score(0, match.count{region = 'hill'})\n" \
    "  match.order('attack', {player = 0, target = 't0'}); match.transfer({tag = 't1'}, 0); "                \
    "match.timer('t', 3)\n"                                                                                  \
    "end\n"

static inline myr_scenario scripted_scenario(const char *text) {
    static myr_map *map;
    static myr_defs *defs;
    if (!map) {
        map = myr_map_open_ground(5000, 5000);
        myr_region_add(
            map,
            &(myr_region){"hill", {MYR_TILE, MYR_TILE}, 3, {{0, 0}, {9 * MYR_TILE, 0}, {0, 9 * MYR_TILE}}});
        defs = myr_defs_load(NULL, &(myr_error){0});
    }
    return (myr_scenario){.map = map,
                          .defs = defs,
                          .mode = MYR_SCRIPTED,
                          .script = {"mode.lua", (char *)text, .unit_room = 200},
                          .seat_count = 2,
                          .seats = {{.taken = true}, {.taken = true, .team = 1}},
                          .income_percent = 100};
}

// Whatever a script does, the world stays sound, and a saved copy goes on in the same way.
static inline void play_and_compare(myr_sim *sim) {
    const myr_frame *frame = myr_sim_frame(sim);
    myr_error error;
    myr_sim_tick(sim, NULL, 0, NULL);
    myr_writer saved = {0};
    myr_sim_save(sim, &saved);
    myr_reader reader = myr_reader_over(saved.data, saved.size);
    myr_sim *copy = myr_sim_load(&reader, frame->map, frame->defs, &(myr_sim_config){0}, &error);
    MYR_ASSERT(copy);
    for (int tick = 0; tick < 2; tick++) {
        myr_sim_tick(sim, NULL, 0, NULL);
        myr_sim_tick(copy, NULL, 0, NULL);
    }
    MYR_ASSERT(myr_sim_hash(sim) == myr_sim_hash(copy) && !myr_sim_check(sim, &error));
    myr_sim_destroy(copy);
    myr_writer_free(&saved);
}
