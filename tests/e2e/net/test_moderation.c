// Keeping order on a server that nobody watches.
#include <string.h>

#include "tests/e2e/net/rig.h"

TestSuite(moderation, .fini = rig_clean_up);

#define COMMAND(session, ...) ASK(session, .type = MYR_REQUEST_COMMAND, .text = __VA_ARGS__)

static myr_session *join_as(const char *name) {
    return rig_join((myr_session_config){.name = name});
}

static myr_session *serve_with_admin(void) {
    rig_serve((myr_server_config){.lobby.admin_password = "a"});
    return rig_join((myr_session_config){.admin_password = "a"});
}

Test(moderation, a_lock_leaves_settings_bots_and_speed_to_admins) {
    rig_serve((myr_server_config){.setup.bots = 1, .lobby = {.is_locked = true, .admin_password = "a"}});
    myr_session *host = join_as("Ada");
    cr_assert(rig_lobby(host)->is_locked);
    const myr_request requests[] = {{.type = MYR_REQUEST_SETTINGS, .settings.scenario = "war"},
                                    {.type = MYR_REQUEST_BOT, .seat = 1},
                                    {.type = MYR_REQUEST_FREE_SEAT, .seat = 1},
                                    {.type = MYR_REQUEST_TEAM, .seat = 1},
                                    {.type = MYR_REQUEST_SPEED, .number = 200}};
    for (size_t i = 0; i < MYR_COUNT_OF(requests); i++) {
        cr_assert(myr_session_request(host, &requests[i]));
        rig_await(host, MYR_EVENT_DENIED, "locked");
    }
    ASK(host, .type = MYR_REQUEST_LOGIN, .text = "a");
    ASK(host, .type = MYR_REQUEST_SPEED, .number = 200);
    MYR_EVENTUALLY(rig_lobby(host)->speed_percent == 200);
}

Test(moderation, an_idle_host_loses_the_role_and_then_the_seat) {
    rig_serve((myr_server_config){.lobby.idle_seconds = 1});
    myr_session *idler = join_as("Ada"), *bo = join_as("Bo"), *cy = join_as("Cy");
    ASK(bo, .type = MYR_REQUEST_READY, .number = 1);
    ASK(cy, .type = MYR_REQUEST_READY, .number = 1);
    rig_await(idler, MYR_EVENT_NOTICE, "Ada is idle");
    MYR_EVENTUALLY(rig_self(bo)->is_host);
    MYR_EVENTUALLY(rig_lobby(bo)->phase == MYR_PHASE_PLAYING);
    cr_assert(rig_lobby(bo)->seats[0].closed);
}

Test(moderation, the_kicked_learn_why_and_the_longest_name_is_meant) {
    myr_session *admin = serve_with_admin(), *ada = join_as("Ada"), *other = join_as("Ada King");
    COMMAND(admin, "kick ada king no shouting");
    rig_await(other, MYR_EVENT_ENDED, "kicked by the host, no shouting");
    COMMAND(admin, "kick Ada King");
    rig_await(admin, MYR_EVENT_DENIED, "Ada King has left");
    rig_catch_up(ada);
}

Test(moderation, someone_who_has_left_is_banned_for_a_time) {
    myr_session *admin = serve_with_admin();
    rig_leave(join_as("Mallory"));
    rig_await(admin, MYR_EVENT_NOTICE, "Mallory left");
    COMMAND(admin, "ban Mallory 30 spam");
    rig_await(admin, MYR_EVENT_DENIED, "no time such as");
    COMMAND(admin, "ban Mallory 3651d");
    rig_await(admin, MYR_EVENT_DENIED, "no time such as");
    COMMAND(admin, "ban Mallory 2h spam");
    rig_await(admin, MYR_EVENT_NOTICE, "banned Mallory at 127.0.0.1, until 2");
    rig_expect_refusal((myr_session_config){0}, "banned");
    COMMAND(admin, "ban 127.0.0.1 1s");
    rig_await(admin, MYR_EVENT_NOTICE, "banned 127.0.0.1");
    myr_sleep_ms(1100);
    myr_session *back = join_as("Mallory");
    COMMAND(admin, "ban 127.0.0.1 again");
    rig_await(back, MYR_EVENT_ENDED, "banned, again");
    rig_catch_up(admin);
}

Test(moderation, a_mute_outlasts_leaving) {
    myr_session *admin = serve_with_admin(), *pest = join_as("Pest");
    COMMAND(admin, "mute Pest be kind");
    rig_await(pest, MYR_EVENT_NOTICE, "you are muted, be kind");
    rig_leave(pest);
    rig_await(admin, MYR_EVENT_NOTICE, "Pest left");
    pest = join_as("Angel");
    ASK(pest, .type = MYR_REQUEST_CHAT, .text = "boo");
    rig_await(pest, MYR_EVENT_DENIED, "muted");
    COMMAND(admin, "unmute Angel");
    rig_await(pest, MYR_EVENT_NOTICE, "chat again");
    ASK(pest, .type = MYR_REQUEST_CHAT, .text = "sorry");
    cr_assert_str_eq(rig_await(admin, MYR_EVENT_CHAT, "").text, "sorry");
}
