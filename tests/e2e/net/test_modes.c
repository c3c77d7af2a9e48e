// Scripted modes on a server.
#include <string.h>

#include "tests/e2e/net/rig.h"

TestSuite(modes, .fini = rig_clean_up);

Test(modes, players_get_objectives_and_a_failure_leaves_the_server_running) {
    myr_scratch_write(
        "club/scenarios/siege-2/siege-2.json",
        "{\"script\": \"a.lua\", \"map\": \"duel\", \"players\": {\"min\": 1, \"max\": 2, \"team\": 0},"
        "\"seats\": [{\"player\": 2, \"role\": \"script\"}], \"options\": [{\"name\": \"foe\", \"choices\": "
        "[\"ant\", \"bee\"]}]}");
    myr_scratch_write(
        "club/scenarios/siege-2/a.lua",
        "function on_start()\n"
        "  match.say('Beware the ' .. match.option('foe')) match.score(0, -3) match.timer('Dawn', 90)\n"
        "  match.objective{name = 'Früh', text = ('é'):rep(111), x = 900, y = 800, holder = 0, reinforces = "
        "true}\n"
        "end\n"
        "function on_tick() assert(not match.rally('Früh')) end");
    rig_serve((myr_server_config){.lobby.library = "club"});
    myr_session *host = rig_join((myr_session_config){0});
    static myr_lobby_choices choices;
    MYR_EVENTUALLY((myr_session_get_choices(host, &choices), choices.pictures[1].exists));
    cr_assert_str_eq(choices.scenarios[0].name, "conquest");
    cr_assert(choices.pictures[0].exists && choices.scenarios[choices.scenario_count - 1].is_workload);

    ASK(host, .type = MYR_REQUEST_SETTINGS,
        .settings = {.scenario = "siege-2", .choices = {1, {{"foe", "bee"}}}});
    MYR_EVENTUALLY(rig_lobby(host)->mode_options.list[0].chosen == 1);
    ASK(host, .type = MYR_REQUEST_SEAT, .seat = 2);
    rig_await(host, MYR_EVENT_DENIED, "seat");
    ASK(host, .type = MYR_REQUEST_START);
    rig_await(host, MYR_EVENT_NOTICE, "Beware the bee");
    const myr_picture *picture = NULL;
    MYR_EVENTUALLY((picture = rig_picture(host, MYR_VIEW_WHOLE)) && picture->player_state.objectives.count &&
                   picture->player_state.objectives.timers[1].end_tick);
    const myr_objectives *objectives = &picture->player_state.objectives;
    cr_assert(strcmp(objectives->list[0].name, "Früh") == 0 && strlen(objectives->list[0].text) == 222);
    cr_assert(objectives->list[0].at.y == 800 * MYR_PX && objectives->list[0].claimant == MYR_NOBODY &&
              objectives->scores.of_team[0] == -3);

    cr_assert(
        myr_session_order(host, &(myr_order){.verb = MYR_SET_OBJECTIVE_RALLY, .point = {9000 * MYR_PX, 0}}));
    rig_await(host, MYR_EVENT_NOTICE, "a.lua:5: assertion failed");
    MYR_EVENTUALLY(rig_lobby(host)->phase == MYR_PHASE_LOBBY);
    myr_lobby_settings next = rig_lobby(host)->settings;
    memcpy(next.scenario, "survival", sizeof "survival");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = next);
    MYR_EVENTUALLY(rig_lobby(host)->mode_options.count == 2);
}
