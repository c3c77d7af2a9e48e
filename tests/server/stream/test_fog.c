#include "tests/server/stream/expect.h"

#include <stdio.h>

// Player 0 fights player 1 in one corner and has a scout in the other, so the hidden battle lies between.
static stream_rig *open_with_hidden_battle(int size) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'map':{'width':40000,'height':14000},'fog':true,'units':["
             "{'tag':'me','player':0,'x':2000,'y':2000,'count':30},{'player':0,'x':39000,'y':13000},"
             "{'player':1,'x':6500,'y':2000,'count':30},"
             "{'tag':'b','player':1,'x':20000,'y':2000,'count':%d,'columns':20},"
             "{'player':2,'x':27000,'y':2000,'count':%d,'columns':20}],'orders':["
             "{'tick':0,'tag':'me','do':'attack-move','x':8000,'y':2300},{'tick':0,'tag':'b','do':'move','x':"
             "30000,'y':3000}]}",
             size, size);
    return open_scenario(text);
}

Test(fog, a_hidden_battle_changes_no_byte) {
    uint64_t digests[2][3];
    for (int battle = 0; battle < 2; battle++) {
        stream_rig *rig = open_with_hidden_battle(battle ? 200 : 1);
        rig_join(rig, 0, "whole", BUDGET);
        rig_join(rig, 0, "overview", 1000)->faults = RIG_BAD_LINK;
        rig_join(rig, MYR_SPECTATOR, "whole", BUDGET);
        rig_run(rig, 15);
        cr_assert_gt(rig->clients[0]->effects[MYR_EFFECT_DEATH], 0);
        for (int i = 0; i < 3; i++) digests[battle][i] = rig->clients[i]->digest;
        expect_convergence(rig);
        rig_close(rig);
    }
    cr_expect_eq(digests[0][0], digests[1][0]);
    cr_expect_eq(digests[0][1], digests[1][1]);
    cr_expect_neq(digests[0][2], digests[1][2]);
}

Test(fog, a_shell_from_the_fog_starts_where_it_is_seen_and_names_no_source) {
    // The scout sees further than the tank does, and spots for the artillery.
    // The gun has to turn a little, so that the client has joined before it fires.
    stream_rig *rig = open_scenario(
        "{'map':{'width':16000,'height':16000},'fog':true,'units':[{'player':0,'x':8000,'y':8000},"
        "{'player':1,'type':'artillery','x':10900,'y':8000,'angle':170},{'player':1,'type':'scout','x':8000,'"
        "y':10500}]}");
    rig_client *client = rig_join(rig, 0, "whole", BUDGET);
    rig->sample_ticks = 0;
    uint32_t shots = 0;
    for (int tick = 0; tick < 240; tick++) {
        rig_run(rig, 1.0 / 30);
        const myr_picture *picture = rig_picture(client);
        cr_assert_eq(count_units_of(picture, 1), 0);
        for (const myr_effect *shot = picture->effects; shot < picture->effects + picture->effect_count;
             shot++) {
            if (shot->type != MYR_EFFECT_SHOT) continue;
            cr_expect_eq(shot->unit, 0);
            cr_expect_float_eq(myr_to_px(myr_distance(shot->at, px(8000, 8000))), 2070, 45);
            shots++;
        }
    }
    cr_expect_gt(shots, 0);
    cr_expect_gt(client->effects[MYR_EFFECT_IMPACT], 0);
    rig_close(rig);
}

Test(fog, a_unit_that_drives_into_the_fog_is_gone_without_a_trace) {
    stream_rig *rig = open_scenario(
        "{'map':{'width':16000,'height':16000},'fog':true,'units':[{'player':0,'x':8000,'y':8000},"
        "{'tag':'b','player':1,'x':9800,'y':8000}],'orders':[{'tick':30,'tag':'b','do':'move','x':13000,'y':"
        "8000}]}");
    rig_client *client = rig_join(rig, 0, "whole", BUDGET);
    rig_run(rig, 1);
    cr_expect_eq(count_units_of(rig_picture(client), 1), 1);
    rig_run(rig, 4);
    cr_expect_eq(count_units_of(rig_picture(client), 1), 0);
    cr_expect_eq(client->effects[MYR_EFFECT_DEATH], 0);
    cr_expect_eq(client->picture.minimap_count, 1);
    rig_close(rig);
}

Test(fog, an_enemy_building_stays_as_last_seen_also_after_a_rejoin) {
    stream_rig *rig = open_scenario(
        "{'map':{'width':16000,'height':16000},'fog':true,'units':[{'tag':'a','player':0,'x':8000,'y':8000,'"
        "angle':180},"
        "{'player':1,'type':'factory','x':9900,'y':8000},{'player':1,'type':'factory','x':14000,'y':14000}],"
        "'orders':[{'tick':30,'tag':'a','do':'move','x':2000,'y':8000}]}");
    rig_order(rig, (myr_order){.player = 1,
                               .verb = MYR_PRODUCE,
                               .selector = MYR_BY_ALL,
                               .number = 3,
                               .kind = (uint8_t)myr_defs_find(rig->scenario->defs, "tank")});
    rig_join(rig, 0, "whole", BUDGET);
    rig_run(rig, 6);
    rig_join(rig, 0, "whole", BUDGET);
    rig_run(rig, 1);
    for (int i = 0; i < 2; i++) {
        const myr_picture *picture = rig_picture(rig->clients[i]);
        cr_expect_eq(count_units_of(picture, 1), 0);
        cr_assert_eq(picture->player_state.building_count, 1);
        const myr_building *seen = picture->player_state.buildings;
        cr_expect(seen->player == 1 && seen->finished && !seen->queue_length && !seen->work_needed);
        cr_expect_lt(myr_distance(seen->at, px(9900, 8000)), MYR_TILE);
    }
    rig_close(rig);
}

static bool is_shown_finished(rig_client *client) {
    const myr_player_state *state = &rig_picture(client)->player_state;
    cr_assert_eq(state->building_count, 1);
    return state->buildings[0].finished;
}

static uint16_t seen_unfinished_after_loading(const stream_rig *rig) {
    myr_writer saved = {0};
    myr_sim_save(rig->sim, &saved);
    myr_reader reader = myr_reader_over(saved.data, saved.size);
    myr_sim *loaded =
        myr_sim_load(&reader, rig->scenario->map, rig->scenario->defs, &(myr_sim_config){0}, &(myr_error){0});
    cr_assert(loaded);
    uint16_t teams = myr_sim_frame(loaded)->buildings[0].seen_unfinished;
    myr_sim_destroy(loaded);
    myr_writer_free(&saved);
    return teams;
}

Test(fog, a_site_stays_unfinished_through_rejoins_and_loads_until_it_is_seen_again) {
    stream_rig *rig =
        open_scenario("{'map':{'width':20000,'height':9000},'fog':true,'resources':100000,'units':["
                      "{'tag':'eye','player':0,'type':'scout','x':6000,'y':3000},"
                      "{'tag':'w','player':1,'type':'builder','x':9000,'y':3000}],'orders':["
                      "{'tick':0,'tag':'w','do':'build','type':'factory','x':9600,'y':3000},"
                      "{'tick':60,'tag':'eye','do':'move','x':500,'y':3000}]}");
    rig_run(rig, 8);
    rig_client *early = rig_join(rig, 0, "whole", BUDGET);
    rig_run(rig, 1);
    cr_assert(!rig_frame(rig)->buildings[0].finished && !is_shown_finished(early));
    for (int seconds = 0; seconds < 120 && !rig_frame(rig)->buildings[0].finished; seconds++) rig_run(rig, 1);
    rig_client *late = rig_join(rig, 0, "whole", BUDGET);
    rig_run(rig, 2);
    cr_assert(rig_frame(rig)->buildings[0].finished && !is_shown_finished(early) && !is_shown_finished(late));
    cr_assert_eq(seen_unfinished_after_loading(rig), 1);

    rig_order(rig, (myr_order){.verb = MYR_MOVE, .selector = MYR_BY_ALL, .point = px(6500, 3000)});
    rig_run(rig, 20);
    cr_assert(is_shown_finished(early) && is_shown_finished(late));
    rig_close(rig);
}
