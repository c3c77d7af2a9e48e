// Links as they really are: narrow, lossy at the worst moment, and behind routers that forget.
#include <enet/enet.h>
#include <string.h>

#include "tests/e2e/net/rig.h"
#include "tools/soak/clients/relay.h"

static myr_relay *relay;
static char relay_address[32];

static void clean_up(void) {
    rig_clean_up();
    myr_relay_stop(relay);
}

TestSuite(links, .fini = clean_up);

static myr_session *join_through_relay(myr_link_faults faults, myr_session_config config) {
    relay = myr_relay_start(rig_port(), 1, 1, &(myr_error){0});
    cr_assert(relay);
    myr_relay_set_faults(relay, 0, faults);
    snprintf(relay_address, sizeof relay_address, "127.0.0.1:%u", myr_relay_port(relay, 0));
    config.address = relay_address;
    return rig_join(config);
}

static void send_largest_order(myr_session *session) {
    static const myr_id ids[MYR_MAX_ORDER_IDS];
    myr_order order = {.verb = MYR_STOP, .ids = ids, .id_count = MYR_COUNT_OF(ids)};
    MYR_EVENTUALLY(myr_session_order(session, &order));
}

Test(links, no_datagram_is_over_1200_bytes) {
    rig_serve((myr_server_config){.setup = {.scenario = "idle", .units = 2000}, .lobby.skip_lobby = true});
    myr_session *player = join_through_relay((myr_link_faults){.path_bytes = 1280}, (myr_session_config){0});
    MYR_EVENTUALLY(rig_count_units(player) == 2000);
    // Small packets too, which ENet puts into datagrams together.
    send_largest_order(player);
    for (int i = 0; i < 200; i++) cr_assert(myr_session_order(player, &(myr_order){.verb = MYR_STOP}));
    rig_catch_up(player);
    uint32_t largest = myr_relay_largest_datagram(relay, 0);
    cr_assert(largest > 1100 && largest <= 1200, "%u", largest);
}

Test(links, more_than_the_server_holds_gets_past_a_lost_datagram) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true});
    myr_session *player = join_through_relay((myr_link_faults){0}, (myr_session_config){0});
    MYR_EVENTUALLY(rig_count_units(player) == 10);
    myr_relay_lose_burst(relay, 0, 1);
    for (size_t sent = 0; sent < (size_t)2 * MYR_MAX_WAITING_BYTES;
         sent += MYR_MAX_ORDER_IDS * sizeof(myr_id))
        send_largest_order(player);
    myr_request chat = {.type = MYR_REQUEST_CHAT, .text = "still here"};
    MYR_EVENTUALLY(myr_session_request(player, &chat));
    myr_session_event event;
    MYR_EVENTUALLY(myr_session_next_event(player, &event) && event.kind == MYR_EVENT_CHAT);
}

Test(links, after_a_change_of_port_a_player_has_their_seat_name_and_login_back) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true, .lobby.admin_password = "root"});
    myr_session *player = join_through_relay(
        (myr_link_faults){0},
        (myr_session_config){.name = "Ada", .wants_seat = true, .seat = 1, .reconnect_seconds = 100});
    ASK(player, .type = MYR_REQUEST_NAME, .text = "Countess");
    ASK(player, .type = MYR_REQUEST_LOGIN, .text = "root");
    MYR_EVENTUALLY(rig_self(player)->is_admin);
    myr_relay_change_port(relay, 0);
    rig_await(player, MYR_EVENT_NOTICE, "reconnecting");
    rig_await(player, MYR_EVENT_NOTICE, "you are an admin");
    MYR_EVENTUALLY(rig_count_units(player) == 10);
    cr_assert(STATUS(player).seat == 1 && strcmp(rig_self(player)->name, "Countess") == 0);
}

Test(links, reconnecting_gives_up_in_the_end) {
    rig_serve((myr_server_config){IDLE_MATCH});
    myr_session *player =
        join_through_relay((myr_link_faults){0}, (myr_session_config){.reconnect_seconds = 1});
    myr_relay_set_faults(relay, 0, (myr_link_faults){.loss = 1});
    rig_await(player, MYR_EVENT_ENDED, "did not come back in 1 s");
    cr_assert_eq(STATUS(player).ending, MYR_ENDED_LOST);
}

// To ENet, moving the base of its clock is the same as a step of the wall clock.
Test(links, a_step_of_the_wall_clock_drops_nobody) {
    rig_serve((myr_server_config){IDLE_MATCH});
    myr_session *player = join_through_relay((myr_link_faults){.latency = 0.1}, (myr_session_config){0});
    const int32_t steps_ms[] = {3600000, -7200000};
    for (size_t i = 0; i < MYR_COUNT_OF(steps_ms); i++) {
        // The step comes while this is on its way.
        ASK(player, .type = MYR_REQUEST_CHAT, .text = "in flight");
        myr_session_lock_replica(player, NULL);
        enet_time_set(enet_time_get() + (uint32_t)steps_ms[i]);
        myr_session_unlock_replica(player);
        rig_await(player, MYR_EVENT_CHAT, "in flight");
    }
}

Test(links, a_server_on_all_addresses_answers_from_the_one_that_was_called) {
    rig_serve((myr_server_config){IDLE_MATCH, .bind = "0.0.0.0"});
    const char *hosts[] = {"127.0.0.1", "127.0.0.2", "0.0.0.0"};
    myr_session *clients[MYR_COUNT_OF(hosts)];
    char address[32];
    for (size_t i = 0; i < MYR_COUNT_OF(hosts); i++) {
        snprintf(address, sizeof address, "%s:%u", hosts[i], rig_port());
        clients[i] = rig_join((myr_session_config){.address = address});
    }
    ASK(clients[0], .type = MYR_REQUEST_CHAT, .text = "hello");
    for (size_t i = 0; i < MYR_COUNT_OF(hosts); i++) rig_await(clients[i], MYR_EVENT_CHAT, "hello");

    const char *binds[] = {"0.0.0.0", "127.0.0.3"};
    for (size_t i = 0; i < MYR_COUNT_OF(binds); i++) {
        myr_ran second = MYR_RUN("myriad-server", "--bind", binds[i], "--port", strchr(address, ':') + 1);
        cr_assert(second.status == 1 && strstr(second.err, "in use"), "%s", second.err);
        myr_ran_free(&second);
    }
}

Test(links, addresses_that_nobody_uses_any_more_make_room_for_others) {
    rig_serve((myr_server_config){IDLE_MATCH, .bind = "0.0.0.0"});
    myr_session *first = rig_join((myr_session_config){0});
    for (int host = 2; host <= MYR_MAX_LOCAL_ADDRESSES + 1; host++) {
        char address[32];
        snprintf(address, sizeof address, "127.0.0.%d:%u", host, rig_port());
        rig_leave(rig_join((myr_session_config){.address = address, .no_files = true}));
    }
    rig_catch_up(first);
}
