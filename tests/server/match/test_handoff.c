#include <criterion/criterion.h>
#include <stdlib.h>

#include "server/match/handoff.h"
#include "server/stream/streamer.h"

static myr_map *map;
static myr_defs *defs;
static myr_frame frame;
static myr_handoff *handoff;

static void create(void) {
    map = myr_map_open_ground(4096, 4096);
    defs = myr_defs_load(NULL, &(myr_error){0});
    myr_frame_init(&frame, map, defs, (myr_units_config){.capacity = 64, .slot_count = 64});
    myr_units_sort(&frame.units, NULL);
    handoff = myr_handoff_create(&frame, NULL);
}

static void destroy(void) {
    myr_handoff_destroy(handoff);
    myr_frame_free(&frame);
    myr_map_destroy(map);
    free(defs);
}

TestSuite(handoff, .init = create, .fini = destroy);

static void play_with_a_death_each_tick(uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        frame.events.deaths[0] = (myr_death){.tick = ++frame.tick};
        frame.events.death_count = 1;
        myr_handoff_pass_tick(handoff, &frame);
    }
}

static void expect_frame(uint32_t tick, uint32_t first_death) {
    const myr_frame *taken = myr_handoff_take(handoff, 0);
    cr_assert(taken && taken->tick == tick);
    cr_assert_eq(taken->events.death_count, tick - first_death + 1);
    for (uint32_t i = 0; i < taken->events.death_count; i++)
        cr_assert_eq(taken->events.deaths[i].tick, first_death + i);
    myr_handoff_give_back(handoff);
}

Test(handoff, a_slow_reader_skips_frames_but_no_event) {
    myr_handoff_set_watched(handoff, true);
    play_with_a_death_each_tick(3 * MYR_SNAPSHOT_TICKS + 1);
    expect_frame(3 * MYR_SNAPSHOT_TICKS, 1);
    expect_frame(3 * MYR_SNAPSHOT_TICKS, 1);
    myr_handoff_pass_paused(handoff, &frame);
    expect_frame(frame.tick, frame.tick);
}

Test(handoff, a_new_watcher_never_gets_a_frame_from_before_the_gap) {
    myr_handoff_set_watched(handoff, true);
    play_with_a_death_each_tick(MYR_SNAPSHOT_TICKS);
    myr_handoff_set_watched(handoff, false);
    play_with_a_death_each_tick(5 * MYR_SNAPSHOT_TICKS);
    myr_handoff_set_watched(handoff, true);
    cr_assert_null(myr_handoff_take(handoff, 0));
    myr_handoff_give_back(handoff);
    play_with_a_death_each_tick(MYR_SNAPSHOT_TICKS);
    expect_frame(frame.tick, frame.tick - MYR_SNAPSHOT_TICKS + 1);
}

Test(handoff, a_frame_in_use_stays_as_it_is_and_the_next_comes_with_the_first_tick_after) {
    myr_handoff_set_watched(handoff, true);
    play_with_a_death_each_tick(MYR_SNAPSHOT_TICKS);
    const myr_frame *taken = myr_handoff_take(handoff, 0);
    play_with_a_death_each_tick(MYR_SNAPSHOT_TICKS);
    cr_assert(taken->tick == MYR_SNAPSHOT_TICKS && taken->events.death_count == MYR_SNAPSHOT_TICKS);
    myr_handoff_give_back(handoff);
    play_with_a_death_each_tick(1);
    expect_frame(2 * MYR_SNAPSHOT_TICKS + 1, MYR_SNAPSHOT_TICKS + 1);
}
