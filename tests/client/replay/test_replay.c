#include "client/replay/replay.h"
#include "shared/base/file.h"
#include "tests/server/recording/fixture/fixture.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static myr_replay *replay;
static const myr_replay_status *status;
static myr_picture picture;
static myr_view view;

static void open_replay(const char *path) {
    myr_error error;
    replay = myr_replay_open(path, &error);
    cr_assert(replay, "%s", error.text);
    status = myr_replay_read_status(replay);
    myr_replay_init_picture(replay, &picture);
    view = myr_view_fit((myr_view_option){.choice = MYR_VIEW_OVERVIEW}, status->map->size, 1280, 720);
}

static void enter_scratch(void) {
    myr_scratch();
}

static void close_replay(void) {
    myr_picture_free(&picture);
    myr_replay_close(replay);
}

TestSuite(replay, .init = enter_scratch, .fini = close_replay);

static void show_after(double seconds) {
    myr_replay_advance(replay, seconds);
    myr_replay_fill_picture(replay, &view, &picture);
}

static uint32_t count_in(const myr_crowd *crowds, uint32_t count) {
    uint32_t units = 0;
    for (uint32_t index = 0; index < count; index++) units += crowds[index].count;
    return units;
}

Test(replay, shows_every_effect_once_at_any_speed) {
    myr_fixture match = myr_fixture_start(MYR_BRAWL_OF(60), "match");
    myr_fixture_play(match.sim, match.recorder, 1000);
    myr_totals totals = myr_sim_totals(match.sim);
    myr_fixture_finish(&match);
    open_replay("match");
    for (int speed = 1; speed <= 16; speed *= 16) {
        uint64_t effects[3] = {0}, shells = 0, victims = 0;
        myr_replay_seek(replay, 0);
        myr_replay_set_speed(replay, speed);
        for (myr_replay_set_paused(replay, false); !status->paused; shells += picture.shell_count) {
            show_after(0.043);
            if (picture.units.count != 60)
                cr_assert_fail("%u units at tick %f", picture.units.count, picture.tick);
            for (const myr_effect *effect = picture.effects; effect < picture.effects + picture.effect_count;
                 effect++) {
                effects[effect->type]++;
                victims += effect->type == MYR_EFFECT_IMPACT &&
                           myr_units_row(&picture.units, effect->unit) != MYR_NO_ROW;
            }
        }
        cr_assert_eq(picture.tick, 1000);
        cr_assert(effects[MYR_EFFECT_SHOT] == totals.shots && effects[MYR_EFFECT_IMPACT] == totals.hits &&
                  effects[MYR_EFFECT_DEATH] == totals.kills);
        cr_assert(shells > 0 && victims > totals.hits / 2);
    }
}

static uint64_t losses_until(uint32_t stretch) {
    uint64_t losses = 0;
    for (uint32_t i = 0; i < stretch; i++) losses += status->losses[i];
    return losses;
}

Test(replay, the_timeline_has_each_loss_in_its_own_stretch) {
    myr_fixture match = myr_fixture_start(MYR_BRAWL_OF(60), "match");
    myr_fixture_play(match.sim, match.recorder, 600);
    uint64_t by_half = myr_sim_totals(match.sim).kills;
    myr_fixture_play(match.sim, match.recorder, 1200);
    uint64_t by_end = myr_sim_totals(match.sim).kills;
    myr_fixture_finish(&match);
    open_replay("match");
    for (int frame = 0; frame < 10; frame++) show_after(0.01);
    cr_assert(by_half > 0 && by_end > by_half && status->last_tick == 1200);
    cr_assert_eq(losses_until(MYR_TIMELINE_STRETCHES / 2), by_half);
    cr_assert_eq(losses_until(MYR_TIMELINE_STRETCHES), by_end);
}

Test(replay, pauses_and_seeks_within_the_match) {
    myr_fixture_record(MYR_BRAWL_OF(20), "match", 100);
    open_replay("match");
    myr_replay_set_speed(replay, 1000);
    show_after(0.1);
    cr_assert_float_eq(picture.tick, 48, 1e-6);
    myr_replay_set_paused(replay, true);
    myr_replay_seek(replay, 12.5);
    show_after(0.1);
    cr_assert(picture.tick == 12.5 && picture.effect_count == 0);
    myr_replay_seek(replay, 1e9);
    cr_assert_eq(status->tick, 100);
    myr_replay_seek(replay, -5);
    cr_assert_eq(status->tick, 0);
}

Test(replay, a_viewpoint_hides_what_its_team_did_not_see) {
    myr_path scenario = myr_scratch_write(
        "fog.json",
        "{\"map\": {\"width\": 20000, \"height\": 5000}, \"fog\": true, \"units\": ["
        "{\"player\": 0, \"x\": 1000, \"y\": 1000}, {\"player\": 1, \"x\": 2900, \"y\": 1000},"
        "{\"player\": 1, \"x\": 15000, \"y\": 1000}, {\"player\": 2, \"x\": 9000, \"y\": 1000}]}");
    myr_fixture_record((myr_setup_options){.scenario = scenario.text}, "match", 5);
    open_replay("match");
    const uint32_t seen[] = {4, 2, 3, 1, 4};
    for (int player = -1; player <= 3; player++) {
        myr_replay_set_viewpoint(replay, player);
        show_after(0.01);
        cr_assert_eq(picture.units.count, seen[player + 1], "player %d", player);
        cr_assert_eq(count_in(picture.minimap, picture.minimap_count), seen[player + 1]);
        cr_assert_eq(picture.player_state.fog, player >= 0 && player < 3);
    }
}

Test(replay, a_huge_army_becomes_crowds_from_afar) {
    myr_fixture_record(MYR_BRAWL_OF(41000), "match", 4);
    open_replay("match");
    show_after(0);
    cr_assert(picture.units.count == 0 && count_in(picture.crowds, picture.crowd_count) == 41000);
    show_after(0.1);
    uint32_t firing = 0;
    for (uint32_t i = 0; i < picture.crowd_count; i++) firing += picture.crowds[i].firing;
    cr_assert(firing > 0 && picture.shell_count == 0);
    view = myr_view_around((myr_point){9000 * MYR_PX, 9000 * MYR_PX}, 4, 1280, 720);
    show_after(0);
    cr_assert(picture.units.count == 41000 && picture.crowd_count == 0 && picture.unit_opacity == 1);
}

Test(replay, plays_on_past_damage_and_says_so) {
    myr_fixture_record(MYR_BRAWL_OF(20), "match", 1200);
    myr_file file;
    myr_error error;
    cr_assert(myr_file_read("match", SIZE_MAX / 2, &file, &error));
    file.data[file.size * 2 / 5] ^= 1;
    open_replay(myr_scratch_write_bytes("damaged", file.data, file.size).text);
    free(file.data);
    myr_replay_set_speed(replay, 16);
    while (!status->paused && !*status->notice.text) show_after(0.02);
    cr_assert(strstr(status->notice.text, "damaged at byte"), "%s", status->notice.text);
    cr_assert_eq(picture.tick, 900);
    while (!status->paused) show_after(0.02);
    cr_assert(picture.tick == 1200 && picture.units.count == 20);
}
