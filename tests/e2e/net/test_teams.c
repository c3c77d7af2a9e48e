#include "tests/e2e/net/rig.h"

TestSuite(teams, .fini = rig_clean_up);

Test(teams, a_preset_fills_the_seats_and_a_mark_stays_in_its_team) {
    rig_serve((myr_server_config){0});
    myr_session *ada = rig_join((myr_session_config){.name = "Ada"}),
                *bob = rig_join((myr_session_config){.name = "Bob", .wants_seat = true, .seat = 2}),
                *eve = rig_join((myr_session_config){.name = "Eve", .wants_seat = true, .seat = 7});
    ASK(ada, .type = MYR_REQUEST_PRESET, .number = 2, .seat = 1);
    rig_await(ada, MYR_EVENT_DENIED, "3 are seated");
    ASK(ada, .type = MYR_REQUEST_PRESET, .number = 2, .seat = 2);
    MYR_EVENTUALLY(STATUS(eve).seat == 1 && rig_lobby(bob)->seats[3].bot == MYR_NORMAL_BOT);
    for (uint32_t seat = 0; seat < 4; seat++) cr_assert_eq(rig_lobby(bob)->seats[seat].team, seat % 2);
    MYR_EVENTUALLY(rig_lobby(bob)->description[0]);
    ASK(ada, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_lobby(ada)->phase == MYR_PHASE_PLAYING);

    // Whatever seat it claims.
    for (int i = 0; i < 12; i++)
        ASK(ada, .type = MYR_REQUEST_MARK, .mark = {2, 1, {{700 * MYR_PX, 900 * MYR_PX}}});
    myr_mark seen = rig_await(bob, MYR_EVENT_MARK, "").mark;
    cr_assert(seen.seat == 0 && seen.count == 1 && seen.points[0].y == 900 * MYR_PX);
    rig_await(ada, MYR_EVENT_DENIED, "too many marks");
    ASK(eve, .type = MYR_REQUEST_MARK, .mark = {.count = 2});
    cr_assert_eq(rig_await(eve, MYR_EVENT_MARK, "").mark.seat, 1, "the first that she sees is her own");
}

Test(teams, a_bot_keeps_its_seat_past_a_game_for_one) {
    rig_serve((myr_server_config){0});
    myr_session *ada = rig_join((myr_session_config){.name = "Ada"});
    ASK(ada, .type = MYR_REQUEST_BOT, .seat = 1, .number = MYR_HARD_BOT);
    ASK(ada, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "tutorial"});
    MYR_EVENTUALLY(rig_lobby(ada)->settings.scenario[0] == 't' && !rig_lobby(ada)->seats[1].bot);
    ASK(ada, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "brawl", .units = 20});
    MYR_EVENTUALLY(rig_lobby(ada)->seats[1].has_army && rig_lobby(ada)->seats[1].bot == MYR_HARD_BOT);
}
