#include "tests/e2e/net/rig.h"

#include <pthread.h>
#include <string.h>

#include "shared/base/log.h"

char rig_address[32];
atomic_uint rig_ticks_run;

static myr_server *server;
static pthread_t server_thread;
static atomic_bool server_has_exited;
static myr_session *sessions[MYR_MAX_MEMBERS + 8];
static myr_picture picture;
static myr_session_match *pictured_match;

static bool count_tick(void *context, myr_sim *sim, myr_tick_timing timing) {
    (void)context, (void)sim, (void)timing;
    rig_ticks_run++;
    return true;
}

static void *run_server(void *unused) {
    myr_error error;
    MYR_ASSERT(myr_server_run(server, &error));
    server_has_exited = true;
    return unused;
}

void rig_serve(myr_server_config config) {
    myr_scratch();
    myr_log_configure(MYR_LOG_ERROR, MYR_LOG_TEXT);
    if (!config.bind) config.bind = "127.0.0.1";
    config.threads = 1;
    if (!config.match.hooks.after_tick) config.match.hooks.after_tick = count_tick;
    myr_error error;
    server = myr_server_create(&config, &(int){0}, &error);
    cr_assert(server, "%s", error.text);
    snprintf(rig_address, sizeof rig_address, "127.0.0.1:%u", myr_server_port(server));
    server_has_exited = false;
    cr_assert_eq(pthread_create(&server_thread, NULL, run_server, NULL), 0);
}

void rig_stop_server(void) {
    if (!server) return;
    myr_server_stop(server);
    pthread_join(server_thread, NULL);
    myr_server_destroy(server);
    server = NULL;
}

void rig_await_exit(void) {
    MYR_EVENTUALLY(server_has_exited);
    rig_stop_server();
}

static myr_session **find_session(const myr_session *session) {
    myr_session **place = sessions;
    while (*place != session) place++;
    return place;
}

uint16_t rig_port(void) {
    return (uint16_t)atoi(strchr(rig_address, ':') + 1);
}

myr_session *rig_open(myr_session_config config) {
    myr_scratch();
    if (!config.address) config.address = rig_address;
    config.own_thread = true;
    myr_error error;
    myr_session *session = myr_session_open(&config, &error);
    cr_assert(session, "%s", error.text);
    return *find_session(NULL) = session;
}

void rig_leave(myr_session *session) {
    *find_session(session) = NULL;
    myr_session_close(session);
}

void rig_crash(myr_session *session) {
    *find_session(session) = NULL;
    myr_session_abandon(session);
}

void rig_crash_all(void) {
    for (size_t i = 0; i < MYR_COUNT_OF(sessions); i++)
        if (sessions[i]) rig_crash(sessions[i]);
}

static void drop_picture(void) {
    if (picture.defs) myr_picture_free(&picture);
    picture.defs = NULL;
    myr_session_release_match(pictured_match);
    pictured_match = NULL;
}

void rig_clean_up(void) {
    drop_picture();
    for (size_t i = 0; i < MYR_COUNT_OF(sessions); i++)
        if (sessions[i]) rig_leave(sessions[i]);
    rig_stop_server();
}

static bool find_event(myr_session *session, myr_session_event_kind kind, const char *text,
                       myr_session_event *event) {
    while (myr_session_next_event(session, event)) {
        if (event->kind == kind && strstr(event->text, text)) return true;
        if (event->kind == MYR_EVENT_ENDED || event->kind == MYR_EVENT_DENIED)
            cr_assert_fail("waiting for event %d \"%s\", got %d \"%s\"", kind, text, event->kind,
                           event->text);
    }
    return false;
}

myr_session_event rig_await(myr_session *session, myr_session_event_kind kind, const char *text) {
    myr_session_event event;
    MYR_EVENTUALLY(find_event(session, kind, text, &event));
    return event;
}

myr_session *rig_join(myr_session_config config) {
    myr_session *session = rig_open(config);
    rig_await(session, MYR_EVENT_JOINED, "");
    return session;
}

myr_end_reason rig_expect_refusal(myr_session_config config, const char *reason) {
    myr_session *session = rig_open(config);
    MYR_EVENTUALLY(STATUS(session).state != MYR_SESSION_CONNECTING);
    myr_session_status status = STATUS(session);
    cr_assert(status.state == MYR_SESSION_ENDED && strstr(status.reason.text, reason),
              "expected \"%s\", got \"%s\"", reason, status.reason.text);
    rig_leave(session);
    return status.ending;
}

void rig_catch_up(myr_session *session) {
    ASK(session, .type = MYR_REQUEST_TEAM_CHAT, .text = "caught up");
    rig_await(session, MYR_EVENT_CHAT, "caught up");
}

const myr_lobby_state *rig_lobby(myr_session *session) {
    static myr_lobby_state lobby;
    myr_session_get_lobby(session, &lobby);
    return &lobby;
}

const myr_lobby_member *rig_self(myr_session *session) {
    const myr_lobby_member *self = myr_lobby_state_find(rig_lobby(session), STATUS(session).member_id);
    cr_assert(self);
    return self;
}

const myr_picture *rig_picture(myr_session *session, myr_view_choice view) {
    drop_picture();
    pictured_match = myr_session_take_match(session);
    myr_replica *replica = myr_session_lock_replica(session, pictured_match);
    if (replica)
        myr_replica_set_view(
            replica, myr_view_fit((myr_view_option){.choice = view}, pictured_match->map->size, 1920, 1080));
    if (replica && myr_replica_has_started(replica)) {
        myr_replica_init_picture(replica, &picture);
        myr_replica_picture(replica, myr_replica_clock(replica, myr_session_now()), &picture);
    }
    myr_session_unlock_replica(session);
    return picture.defs ? &picture : NULL;
}

uint32_t rig_count_units(myr_session *session) {
    uint32_t count = rig_picture(session, MYR_VIEW_WHOLE) ? picture.units.count : 0;
    drop_picture();
    return count;
}
