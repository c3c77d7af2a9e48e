// Bytes and errors on a simulated clock are counts, so they do not depend on the machine.
#include "tests/server/stream/expect.h"

#include <math.h>

static void expect_faithful(rig_client *client, double kBps, double error_px, double lag_ms) {
    rig_picture(client);
    myr_soak_client_report player_state = rig_report(client);
    cr_assert_gt(client->accuracy.units, 10000);
    cr_assert_gt(client->accuracy.shots, 3000);
    cr_expect_leq(player_state.kBps_mean, kBps);
    cr_expect_leq(player_state.error_px_p99, error_px);
    cr_expect_leq(player_state.hull_degrees_p99, 10);
    cr_expect_leq(player_state.turret_degrees_p99, 10);
    cr_expect_leq(player_state.lag_ms_p99, lag_ms);
    cr_expect_leq(player_state.units_wrong, 0.005);
    cr_expect_geq(player_state.shots_shown, 0.99);
}

Test(accuracy, the_charge_is_shown_faithfully_on_a_good_and_a_bad_link) {
    stream_rig *rig = open_workload("charge", 1000);
    rig_client *near = rig_join(rig, MYR_SPECTATOR, "whole", BUDGET),
               *far = rig_join(rig, 0, "whole", BUDGET);
    far->faults = RIG_BAD_LINK;
    rig_run(rig, 30);
    expect_faithful(near, 5, 8, 150);
    expect_faithful(far, 14, 160, 500);
    expect_convergence(rig);

    myr_totals totals = myr_sim_totals(rig->sim);
    cr_expect_eq(near->effects[MYR_EFFECT_SHOT], totals.shots);
    cr_expect_eq(near->effects[MYR_EFFECT_DEATH], totals.kills);
    cr_expect_eq(far->effects[MYR_EFFECT_DEATH], totals.kills);
    cr_expect_leq(near->effects[MYR_EFFECT_IMPACT], totals.hits);
    cr_expect_geq(near->effects[MYR_EFFECT_IMPACT], totals.hits * 85 / 100);
    rig_close(rig);
}

Test(accuracy, an_army_at_rest_costs_only_empty_packets) {
    stream_rig *rig = open_workload("idle", 5000);
    rig_client *clients[] = {rig_join(rig, 0, "whole", BUDGET),
                             rig_join(rig, MYR_SPECTATOR, "overview", BUDGET)};
    rig->sample_ticks = 0;
    rig_run(rig, 3);
    uint64_t before[] = {clients[0]->bytes, clients[1]->bytes};
    rig_run(rig, 2);
    for (int i = 0; i < 2; i++) cr_expect_leq(clients[i]->bytes - before[i], 20 * (RIG_OVERHEAD + 9));
    expect_convergence(rig);
    rig_close(rig);
}

static double worst_turret_degrees(const myr_frame *frame, const myr_picture *picture, uint32_t *turned) {
    double worst = 0;
    for (uint32_t row = 0; row < frame->units.count; row++) {
        uint32_t shown = myr_units_row(&picture->units, frame->units.id[row]);
        for (uint32_t mount = 0;
             mount < frame->defs->kinds[myr_flags_kind(frame->units.flags[row])].turret_count; mount++) {
            myr_angle real = (myr_angle)myr_unit_turret(&frame->units, row, mount).gun;
            myr_angle drawn = (myr_angle)myr_unit_turret(&picture->units, shown, mount).gun;
            worst = fmax(worst, myr_to_degrees((myr_angle)abs(myr_turn_between(real, drawn))));
            *turned +=
                mount > 0 && abs(myr_turn_between(real, myr_motion_heading(frame->units.motion[row]))) >
                                 MYR_FULL_TURN / 12;
        }
    }
    return worst;
}

Test(accuracy, every_turret_of_every_kind_is_followed) {
    stream_rig *rig =
        open_scenario("{'map':{'width':9000,'height':9000},'units':["
                      "{'player':0,'type':'heavy','x':3000,'y':3000,'count':5,'spacing':500},"
                      "{'player':0,'type':'artillery','x':3000,'y':1500,'count':3,'spacing':500},"
                      "{'player':1,'type':'heavy','x':3000,'y':4200,'count':5,'spacing':500},"
                      "{'player':1,'type':'scout','x':3000,'y':4800,'count':5,'spacing':500}]}");
    rig_client *client = rig_join(rig, MYR_SPECTATOR, "whole", BUDGET);
    rig_run(rig, 8);
    expect_convergence(rig);
    uint32_t turned = 0;
    cr_expect_leq(worst_turret_degrees(rig_frame(rig), &client->picture, &turned), 10);
    cr_expect_gt(turned, 0);
    cr_expect_eq(client->effects[MYR_EFFECT_SHOT], myr_sim_totals(rig->sim).shots);
    rig_close(rig);
}

Test(accuracy, a_shell_bursts_on_a_wall) {
    stream_rig *rig = open_scenario("{'map':{'width':9000,'height':9000},'units':[{'player':0,'x':1000,'y':"
                                    "1000},{'player':1,'x':8000,'y':8000}]}");
    myr_frame frame = *rig_frame(rig);
    myr_map map = *frame.map;
    uint8_t tiles[36 * 36] = {0};
    cr_assert_eq(map.columns * map.rows, sizeof tiles);
    tiles[3 * 36 + 7] = MYR_WALL; // from x = 1,792
    map.tiles = tiles;
    rig_client *client = rig_join(rig, MYR_SPECTATOR, "whole", BUDGET);
    rig->paused = true;
    rig_run(rig, 0.5);

    myr_shot shot = {.tick = 3,
                     .source = frame.units.id[0],
                     .from = px(1000, 1000),
                     .distance_px = 1400,
                     .kind = (uint8_t)myr_flags_kind(frame.units.flags[0])};
    frame.map = &map;
    frame.events = (myr_events){.shots = &shot, .shot_count = 1};
    frame.tick = 3;
    rig->shown_frame = &frame;
    rig_run(rig, 0.5);
    myr_replica_picture(client->replica, 60, &client->picture);
    const myr_effect *last = &client->picture.effects[client->picture.effect_count - 1];
    cr_assert(client->picture.effect_count && last->type == MYR_EFFECT_IMPACT);
    cr_expect_float_eq(myr_to_px(last->at.x), 1792, 32);
    rig_close(rig);
}
