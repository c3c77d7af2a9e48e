// What a recording shows, against what the simulation did.
#include "shared/base/memory.h"
#include "shared/matchfile/playback.h"
#include "tests/server/recording/fixture/fixture.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    double px, degrees, health_share; // the worst at the ticks that were sampled
    double px_between;                // and at any tick
    uint32_t shots, impacts, stray_impacts, deaths, more_guns;
} comparison;

static double degrees_between(myr_angle a, myr_angle b) {
    return fabs(myr_turn_between(a, b) * 360.0 / MYR_FULL_TURN);
}

static void compare_unit(const myr_block *block, const myr_recorded_unit *unit, const myr_frame *truth,
                         const myr_units *units, comparison *seen) {
    float offset = (float)(truth->tick - block->from_tick);
    uint32_t row = myr_units_row(units, unit->id);
    if (row == MYR_NO_ROW) cr_assert_fail("tick %u shows unit %u, which is not alive", truth->tick, unit->id);
    if (unit->kind != myr_flags_kind(units->flags[row]) ||
        unit->player != myr_flags_player(units->flags[row]))
        cr_assert_fail("unit %u has the wrong kind or owner", unit->id);
    myr_recorded_pose pose = myr_recorded_unit_pose(block, unit, offset);
    double px = myr_to_px(myr_distance(pose.at, myr_unit_at(units, row)));
    seen->px_between = fmax(seen->px_between, px);
    if (truth->tick % block->quantisation.stride || truth->tick - block->from_tick == unit->begin) return;

    const myr_kind *kind = &truth->defs->kinds[unit->kind];
    double health = (double)myr_recorded_unit_condition(block, unit, offset).health / MYR_FULL_HEALTH_SHARE;
    seen->px = fmax(seen->px, px);
    seen->degrees =
        fmax(seen->degrees, degrees_between(pose.heading, myr_motion_heading(units->motion[row])));
    seen->degrees = fmax(seen->degrees, degrees_between(pose.gun, (myr_angle)units->gun[row]));
    seen->health_share =
        fmax(seen->health_share, fabs(health - units->health[row] / kind->health / MYR_HEALTH_POINT));
    for (uint32_t mount = 1; mount < kind->turret_count && truth->tick % MYR_BLOCK_TICKS == 0; mount++) {
        myr_angle gun = (myr_angle)myr_unit_turret(units, row, mount).gun;
        seen->degrees =
            fmax(seen->degrees, degrees_between(myr_recorded_unit_more_gun(block, unit, mount, offset), gun));
        seen->more_guns++;
    }
}

static bool has_impact_near(const myr_events *events, myr_point at) {
    for (uint32_t index = 0; index < events->impact_count; index++)
        if (myr_distance(events->impacts[index].at, at) < 100 * MYR_PX) return true;
    return false;
}

static void compare_events(const myr_block *block, const myr_frame *truth, comparison *seen) {
    uint32_t shots = 0, impacts = 0, deaths = 0, offset = truth->tick - block->from_tick;
    for (uint32_t index = 0; index < block->unit_count; index++)
        deaths += block->units[index].fate == MYR_DIES && block->units[index].end == offset;
    for (uint32_t index = 0; index < block->shell_count; index++) {
        const myr_recorded_shell *shell = &block->shells[index];
        shots += shell->shot.tick == truth->tick;
        if (shell->fate < MYR_BURSTS || shell->end != offset) continue;
        impacts++;
        myr_point at = myr_advance(shell->shot.from, shell->shot.angle, shell->end_px * MYR_PX);
        seen->stray_impacts += !has_impact_near(&truth->events, at);
    }
    const myr_events *events = &truth->events;
    if (shots != events->shot_count || impacts != events->impact_count || deaths != events->death_count)
        cr_assert_fail("tick %u shows %u of %u shots, %u of %u impacts and %u of %u deaths", truth->tick,
                       shots, events->shot_count, impacts, events->impact_count, deaths, events->death_count);
    seen->shots += shots;
    seen->impacts += impacts;
    seen->deaths += deaths;
}

static void compare_tick(const myr_block *block, const myr_frame *truth, myr_frame *indexed,
                         comparison *seen) {
    myr_frame_copy(indexed, truth, NULL);
    myr_units_index(&indexed->units, NULL);
    uint32_t alive = 0;
    for (uint32_t index = 0; index < block->unit_count; index++) {
        if (!myr_recorded_unit_is_alive(&block->units[index], (float)(truth->tick - block->from_tick)))
            continue;
        compare_unit(block, &block->units[index], truth, &indexed->units, seen);
        alive++;
    }
    if (alive != truth->units.count)
        cr_assert_fail("tick %u shows %u of %u units", truth->tick, alive, truth->units.count);
    if (truth->tick) compare_events(block, truth, seen);
}

// A save in the middle of a block adds a short block and a checkpoint to what is compared.
static comparison compare_match(myr_setup_options setup, uint32_t last_tick) {
    myr_scratch();
    myr_fixture recorded = myr_fixture_start(setup, "match");
    myr_fixture_play(recorded.sim, recorded.recorder, 52);
    cr_assert(myr_recorder_flush(recorded.recorder, recorded.sim, 1, true));
    myr_fixture_play(recorded.sim, recorded.recorder, last_tick);
    myr_fixture_finish(&recorded);

    myr_error error;
    myr_playback *playback = myr_playback_open("match", &error);
    cr_assert(playback, "%s", error.text);
    myr_fixture again = myr_fixture_start(setup, NULL);
    myr_frame indexed;
    myr_frame_init_like(&indexed, myr_sim_frame(again.sim));
    comparison seen = {0};
    for (uint32_t tick = 0; tick <= last_tick; tick++) {
        myr_fixture_play(again.sim, NULL, tick);
        if (!myr_playback_seek(playback, tick, &error)) cr_assert_fail("%s", error.text);
        compare_tick(&playback->block, myr_sim_frame(again.sim), &indexed, &seen);
    }
    myr_frame_free(&indexed);
    myr_fixture_finish(&again);
    myr_playback_close(playback);
    cr_assert(seen.shots && seen.impacts && seen.deaths, "nothing happened");
    cr_assert_leq(seen.stray_impacts, seen.impacts / 100);
    cr_assert_leq(seen.health_share, 0.006);
    return seen;
}

Test(picture, a_small_match_is_within_6_px_at_every_tick) {
    comparison seen = compare_match(MYR_BRAWL_OF(300), 1000);
    cr_assert_leq(seen.px_between, 6.01);
    cr_assert_leq(seen.degrees, 6);
}

Test(picture, a_medium_match_is_within_its_bound) {
    comparison seen = compare_match(MYR_BRAWL_OF(5001), 120);
    cr_assert_leq(seen.px, 12.01);
    cr_assert_leq(seen.px_between, 12 + 250 * 0.05);
    cr_assert_leq(seen.degrees, 12);
}

Test(picture, a_large_match_is_within_its_bound) {
    comparison seen = compare_match(MYR_BRAWL_OF(30001), 75);
    cr_assert_leq(seen.px, 12.01);
    cr_assert_leq(seen.px_between, 12 + 250 * 0.25);
    cr_assert_leq(seen.degrees, 3);
}

Test(picture, holds_every_turret_and_shells_that_arc) {
    myr_path scenario = myr_scratch_write(
        "mixed.json",
        "{\"map\": {\"width\": 9000, \"height\": 6000}, \"units\": ["
        "{\"player\": 0, \"type\": \"heavy\", \"x\": 3000, \"y\": 1500, \"count\": 8, \"columns\": 1,"
        " \"spacing\": 400, \"angle\": 90},"
        "{\"player\": 0, \"type\": \"artillery\", \"x\": 1800, \"y\": 1500, \"count\": 8,"
        " \"columns\": 1, \"spacing\": 400},"
        "{\"player\": 1, \"x\": 4000, \"y\": 1500, \"count\": 24, \"columns\": 3, \"spacing\": 300}]}");
    comparison seen = compare_match((myr_setup_options){.scenario = scenario.text}, 600);
    cr_assert_gt(seen.more_guns, 0);
    cr_assert_leq(seen.px_between, 6.01);
    cr_assert_leq(seen.degrees, 6);
}

static uint64_t fingerprint(myr_playback *playback, uint32_t tick) {
    myr_error error;
    cr_assert(myr_playback_seek(playback, tick, &error), "%s", error.text);
    const myr_block *block = &playback->block;
    float offset = (float)(tick - block->from_tick);
    uint64_t sum = 0;
    for (uint32_t index = 0; index < block->unit_count; index++) {
        myr_point at = myr_recorded_unit_pose(block, &block->units[index], offset).at;
        if (myr_recorded_unit_is_alive(&block->units[index], offset))
            sum += (uint64_t)block->units[index].id * (uint64_t)(at.x + 3LL * at.y);
    }
    return sum;
}

Test(picture, seeking_either_way_shows_what_playing_does) {
    enum { LAST_TICK = 2000 };
    myr_scratch();
    myr_fixture_record(MYR_BRAWL_OF(40), "match", LAST_TICK);
    myr_error error;
    myr_playback *playback = myr_playback_open("match", &error);
    uint64_t *played = MYR_NEW_ARRAY(uint64_t, LAST_TICK + 1);
    for (uint32_t tick = 0; tick <= LAST_TICK; tick++) played[tick] = fingerprint(playback, tick);
    for (uint32_t step = 0, tick = 900; step < 100; step++, tick = (tick + 1237) % (LAST_TICK + 1))
        cr_assert_eq(fingerprint(playback, tick), played[tick], "tick %u", tick);
    cr_assert_not(myr_playback_seek(playback, LAST_TICK + 1, &error));
    free(played);
    myr_playback_close(playback);
}
