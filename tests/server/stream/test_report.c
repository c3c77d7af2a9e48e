#include "tests/server/stream/expect.h"

Test(player_state, a_box_snapshot_a_crowd_is_counted_and_groups_survive_a_rejoin) {
    stream_rig *rig = open_workload("idle", 8000);
    rig->sample_ticks = 0;
    rig_client *owner = rig_join(rig, 0, "overview", BUDGET), *rival = rig_join(rig, 1, "overview", BUDGET);
    rig_order(rig,
              (myr_order){.verb = MYR_SELECT, .selector = MYR_BY_BOX, .box.high = rig->scenario->map->size});
    rig_order(rig, (myr_order){.verb = MYR_SET_GROUP, .selector = MYR_BY_SELECTION, .number = 3});
    rig_run(rig, 1);
    rig_client *back = rig_join(rig, 0, "overview", BUDGET);
    rig_run(rig, 1);

    const myr_player_state *player_state = &rig_picture(owner)->player_state;
    cr_expect_eq(player_state->selection.count, 4000);
    cr_expect_eq(player_state->selection.count_of_kind[myr_defs_find(rig->scenario->defs, "tank")], 4000);
    cr_expect_float_eq(player_state->selection.health, 1, 1e-6);
    cr_expect_float_eq(myr_to_px(player_state->selection.centre.x), myr_to_px(rig->scenario->map->size.x) / 2,
                       100);
    cr_expect_eq(rig_picture(back)->player_state.groups[3].count, 4000);
    cr_expect_eq(rig_picture(rival)->player_state.selection.count, 0);
    cr_expect_eq(rival->picture.player_state.players[0].units, 4000, "there is no fog");
    cr_expect_eq(rival->picture.player_state.players[0].resources, 0);

    cr_assert(owner->picture.crowd_count && rival->picture.crowd_count);
    for (uint32_t i = 0; i < owner->picture.crowd_count; i++)
        cr_assert_eq(owner->picture.crowds[i].selected, owner->picture.crowds[i].player == 0);
    for (uint32_t i = 0; i < rival->picture.crowd_count; i++)
        cr_assert_eq(rival->picture.crowds[i].selected, 0);
    rig_close(rig);
}

Test(player_state, only_its_owner_knows_that_a_unit_is_selected_or_busy) {
    stream_rig *rig = open_workload("charge", 10);
    rig_client *owner = rig_join(rig, 0, "whole", BUDGET), *rival = rig_join(rig, 1, "whole", BUDGET);
    rig_run(rig, 0.5);
    rig_order(rig, (myr_order){.verb = MYR_SELECT, .selector = MYR_BY_ALL});
    rig_run(rig, 0.3);
    const myr_units *own = &rig_picture(owner)->units, *theirs = &rig_picture(rival)->units;
    cr_assert_eq(own->count, 10);
    for (uint32_t row = 0; row < own->count; row++) {
        if (myr_flags_player(own->flags[row]) != 0) continue;
        cr_expect_eq(own->flags[row] & (MYR_SELECTED | MYR_BUSY), MYR_SELECTED | MYR_BUSY);
        cr_expect_eq(theirs->flags[myr_units_row(theirs, own->id[row])] & (MYR_SELECTED | MYR_BUSY), 0);
    }
    rig_close(rig);
}

static void expect_buildings(const myr_frame *frame, const myr_player_state *player_state) {
    uint32_t own = 0;
    for (const myr_building *real = frame->buildings; real < frame->buildings + frame->building_count;
         real++) {
        if (real->player != player_state->player || !real->standing) continue;
        const myr_building *sent = player_state->buildings;
        while (sent < player_state->buildings + player_state->building_count && sent->id != real->id) sent++;
        cr_assert_lt(sent, player_state->buildings + player_state->building_count);
        cr_expect(sent->kind == real->kind && sent->finished == real->finished &&
                  sent->repeats == real->repeats);
        cr_assert_eq(sent->queue_length, real->queue_length);
        cr_expect_arr_eq(sent->queue, real->queue, real->queue_length);
        if (real->work_needed)
            cr_expect_float_eq((double)sent->work_done / sent->work_needed,
                               (double)real->work_done / real->work_needed, 0.011);
        own++;
    }
    cr_expect_geq(own, 3);
}

Test(player_state, a_players_economy_arrives_over_a_bad_link) {
    stream_rig *rig = rig_open((myr_setup_options){.scenario = "skirmish", .bots = 2, .seed = 1});
    rig_client *client = rig_join(rig, 0, "overview", BUDGET);
    client->faults = RIG_BAD_LINK;
    rig->sample_ticks = 0;
    rig_run(rig, 90);
    expect_convergence(rig);
    const myr_player_state *player_state = &client->picture.player_state;
    const myr_player *real = &rig_frame(rig)->players[0];
    cr_expect_eq(player_state->players[0].resources / MYR_RESOURCE, real->resources / MYR_RESOURCE);
    cr_expect_eq(player_state->players[0].income_per_second, real->income_per_second);
    cr_expect(player_state->players[0].units == real->units && player_state->army.count == real->units);
    cr_expect(player_state->players[1].team == 1 && player_state->players[1].resources == 0);
    expect_buildings(rig_frame(rig), player_state);
    rig_close(rig);
}

Test(player_state, an_attack_raises_one_alert_and_a_lost_building_goes) {
    stream_rig *rig = open_scenario(
        "{'map':{'width':16000,'height':16000},'units':[{'player':0,'type':'factory','x':8000,'y':8000},"
        "{'player':0,'type':'builder','x':1000,'y':1000},{'player':1,'x':6800,'y':7000,'count':40,'columns':"
        "8,'spacing':170}]}");
    rig_client *victim = rig_join(rig, 0, "0,0,1920,1080", BUDGET),
               *attacker = rig_join(rig, 1, "whole", BUDGET);
    rig_run(rig, 0.4);
    cr_expect_eq(rig_picture(victim)->player_state.building_count, 1);
    rig_run(rig, 7);
    const myr_player_state *player_state = &rig_picture(victim)->player_state;
    cr_assert_eq(player_state->alert_count, 1);
    cr_expect_lt(myr_distance(player_state->alerts[0].at, px(8000, 8000)), 800 * MYR_PX);
    cr_expect_eq(player_state->idle_builders.count, 1);
    rig_run(rig, 30);
    cr_expect_eq(rig_picture(victim)->player_state.building_count, 0);
    cr_expect_eq(rig_picture(attacker)->player_state.alert_count, 0);
    rig_close(rig);
}

Test(player_state, losses_are_told_only_to_those_who_saw_them) {
    stream_rig *rig = open_scenario(
        "{'map':{'width':40000,'height':40000},'fog':true,'units':[{'player':0,'type':'builder','x':8000,'y':"
        "8000},"
        "{'player':1,'x':6800,'y':7000,'count':20,'spacing':170},{'player':0,'x':1000,'y':39000},"
        "{'player':2,'x':39000,'y':39000}]}");
    rig_client *attacker = rig_join(rig, 1, "30000,0,1920,1080", BUDGET),
               *stranger = rig_join(rig, 2, "whole", BUDGET);
    rig_run(rig, 12);
    const myr_player_state *seen = &rig_picture(attacker)->player_state;
    cr_expect(seen->losses.count == 1 && seen->players[1].kills == 1);
    cr_expect_lt(myr_distance(seen->losses.places[0], px(8000, 8000)), 100 * MYR_PX);
    seen = &rig_picture(stranger)->player_state;
    cr_expect(!seen->losses.count && !seen->players[1].kills && !seen->players[0].lost);
    rig_close(rig);
}
