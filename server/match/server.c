// The network thread's loop, and the server's beginning and end.
#include "server/match/state.h"

#include <signal.h>
#include <stdlib.h>

#include "server/match/delivery.h"
#include "server/match/lobby/admin.h"
#include "server/match/lobby/members.h"
#include "server/match/lobby/requests.h"
#include "server/match/lobby/seats.h"
#include "server/match/phases.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/transports/enet.h"

#include <errno.h>
#include <string.h>

enum { BUSY_TIMER_MS = 20, QUIET_TIMER_MS = 200, COMMANDS_PER_TURN = 16 };

static void on_join(void *server, myr_connection *connection, const myr_join *join) {
    myr_members_admit(server, connection, join);
}

static void on_message(void *server, myr_connection *connection, const myr_client_message *message) {
    myr_requests_take(server, connection->owner, message);
}

static void on_feedback(void *context, myr_connection *connection, const uint8_t *packet, size_t size) {
    myr_server *server = context;
    const myr_member *member = connection->owner;
    if (member->following == MYR_FOLLOWING)
        myr_streaming_pass_feedback(server->match->streaming, myr_member_slot(server, member), packet, size);
}

static void on_closed(void *server, myr_connection *connection, myr_disconnect_reason reason) {
    myr_members_remove(server, connection->owner, reason);
}

static void take_turn(myr_server *server) {
    server->now_ns = myr_now_ns();
    myr_listener *listener = server->listener;
    if (listener && myr_listener_receive(listener)) uv_async_send(&server->wake);
    myr_members_review(server);
    if (!myr_phases_advance(server)) uv_stop(&server->loop);
    if (!listener) return;
    myr_delivery_run(server);
    myr_listener_flush(listener);
}

static void read_console(myr_server *server) {
    const char *line = NULL;
    for (int i = 0; i < COMMANDS_PER_TURN && (line = myr_console_read_line(&server->console)); i++) {
        myr_error error;
        if (line[0] && !myr_admin_run(server, NULL, line, &error)) MYR_WARNING("%s", error.text);
    }
    if (server->console.has_ended && server->config.stop_with_stdin) server->stop_is_asked = true;
}

static uint64_t loss_per_million(myr_server *server) {
    uint64_t packets = 0;
    uint64_t lost = 0;
    MYR_EACH_MEMBER(member, server) {
        if (member->following != MYR_FOLLOWING) continue;
        myr_viewer_stats stats =
            myr_streaming_progress(server->match->streaming, myr_member_slot(server, member)).stats;
        packets += stats.packets;
        lost += stats.packets_lost;
    }
    return packets ? lost * 1000000 / packets : 0;
}

static void publish_metrics(myr_server *server) {
    myr_metrics *metrics = server->metrics;
    uint32_t spectators = myr_members_count_spectators(server);
    myr_metrics_set(metrics, MYR_METRIC_SPECTATORS, spectators);
    myr_metrics_set(metrics, MYR_METRIC_PLAYERS, myr_members_count(server) - spectators);
    myr_metrics_set(metrics, MYR_METRIC_PAUSED, server->paused_by_vote || server->paused_by_admin);
    myr_metrics_set(metrics, MYR_METRIC_LOSS_PPM, loss_per_million(server));
    myr_metrics_set_phase(metrics, myr_phase_name(server->phase));
    // While there is a simulation thread, the heartbeat is its own.
    if (!server->match || server->match_ended_ns) myr_metrics_heartbeat(metrics);
    if (server->match) return;
    myr_metrics_set(metrics, MYR_METRIC_TICK, 0);
    myr_metrics_set(metrics, MYR_METRIC_UNITS, 0);
}

static void on_timer(uv_timer_t *timer) {
    myr_server *server = timer->loop->data;
    server->now_ns = myr_now_ns();
    if (server->config.owns_process) read_console(server);
    take_turn(server);
    publish_metrics(server);
    bool is_quiet = !server->listener || myr_listener_is_quiet(server->listener);
    uv_timer_start(timer, on_timer, is_quiet ? QUIET_TIMER_MS : BUSY_TIMER_MS, 0);
}

static void on_wake(uv_async_t *wake) {
    take_turn(wake->loop->data);
}

static void on_readable(uv_poll_t *socket, int status, int events) {
    (void)events;
    myr_server *server = socket->loop->data;
    take_turn(server);
    if (uv_timer_get_due_in(&server->timer) > BUSY_TIMER_MS)
        uv_timer_start(&server->timer, on_timer, BUSY_TIMER_MS, 0);
    // libuv stops watching a socket that reports an error, but on a UDP socket none lasts.
    if (status < 0) uv_poll_start(socket, UV_READABLE, on_readable);
}

static void on_signal(uv_signal_t *handle, int number) {
    MYR_INFO("stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    myr_server_stop(handle->loop->data);
}

static void catch_signals(myr_server *server) {
    static const int numbers[MYR_COUNT_OF(server->signals)] = {SIGINT, SIGTERM};
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < MYR_COUNT_OF(numbers); i++)
        MYR_REQUIRE(uv_signal_init(&server->loop, &server->signals[i]) == 0 &&
                    uv_signal_start(&server->signals[i], on_signal, numbers[i]) == 0);
}

static void apply_defaults(myr_server *server) {
    myr_server_config *config = &server->config;
    if (!config->budget_kbps) config->budget_kbps = MYR_DEFAULT_BUDGET_KBPS;
    config->budget_kbps = MYR_CLAMP(config->budget_kbps, MYR_SMALLEST_BUDGET_KBPS, MYR_LARGEST_BUDGET_KBPS);
    if (!config->speed_percent) config->speed_percent = MYR_NORMAL_SPEED;
    if (!config->reset_seconds) config->reset_seconds = MYR_DEFAULT_RESET_SECONDS;
    if (!config->loading_seconds) config->loading_seconds = MYR_MAX_LOADING_SECONDS;
    config->sim.disable_simd |= config->simd_off != 0;
    if (!config->sim.workers)
        config->sim.workers = server->own_workers =
            myr_workers_create(config->threads ? config->threads : myr_usable_cores());
}

static myr_transport *listen_on_udp(const myr_server_config *config, int *status, myr_error *error) {
    myr_address address = myr_address_from_ipv4(0);
    if (config->bind && !myr_address_resolve(config->bind, &address)) {
        myr_error_set(error, "--bind: \"%s\" is no IPv4 address", config->bind);
        return NULL;
    }
    myr_transport *udp = myr_enet_listen(address, (uint16_t)config->port);
    if (udp) return udp;
    if (errno == EADDRNOTAVAIL) {
        myr_error_set(error, "--bind: %s is no address of this machine", config->bind);
        return NULL;
    }
    *status = MYR_EXIT_FAILED;
    myr_error_set(error, "--port: cannot listen on UDP port %u: %s", config->port, strerror(errno));
    return NULL;
}

static bool open_listener(myr_server *server, int *status, myr_error *error) {
    const myr_server_config *config = &server->config;
    server->bans = myr_bans_load(config->bans_path, error);
    if (!server->bans) return false;
    server->listener = myr_listener_create(
        &(myr_listener_config){.budget = config->budget_kbps * 1000,
                               .key_path = config->key_path,
                               .bans = server->bans,
                               .metrics = server->metrics,
                               .handlers = {server, on_join, on_message, on_feedback, on_closed}},
        error);
    myr_transport *udp = server->listener ? listen_on_udp(config, status, error) : NULL;
    if (!udp) return false;
    myr_listener_add_transport(server->listener, udp);
    server->port = udp->port;
    myr_passwords_set(&server->passwords, MYR_JOIN_PASSWORD, config->password);
    myr_passwords_set(&server->passwords, MYR_ADMIN_PASSWORD, config->admin_password);
    MYR_REQUIRE(uv_poll_init_socket(&server->loop, &server->socket, udp->socket) == 0);
    uv_poll_start(&server->socket, UV_READABLE, on_readable);
    return true;
}

// The sockets come first, so that a port in use leaves no match file behind.
static bool open_parts(myr_server *server, int *status, myr_error *error) {
    const myr_server_config *config = &server->config;
    *status = MYR_EXIT_BAD_INPUT;
    if (config->dump_every && !config->dump_path) return MYR_FAIL(error, "--dump-every needs --dump");
    if (!config->offline && !open_listener(server, status, error)) return false;
    if (config->http && !(server->http = myr_http_start(config->http, server->metrics, status, error)))
        return false;
    *status = MYR_EXIT_BAD_INPUT;
    if (!myr_phases_begin(server, error)) return false;
    publish_metrics(server);
    if (config->agones) server->agones = myr_agones_start(server->metrics);
    if (config->owns_process) catch_signals(server);
    return true;
}

myr_server *myr_server_create(const myr_server_config *config, int *status, myr_error *error) {
    MYR_ASSERT(config->skip_lobby || !config->offline);
    myr_server *server = MYR_NEW(myr_server);
    server->config = *config;
    apply_defaults(server);
    server->metrics = myr_metrics_create();
    MYR_REQUIRE(uv_loop_init(&server->loop) == 0 &&
                uv_async_init(&server->loop, &server->wake, on_wake) == 0 &&
                uv_timer_init(&server->loop, &server->timer) == 0);
    server->loop.data = server;
    if (open_parts(server, status, error)) return server;
    myr_server_destroy(server);
    return NULL;
}

uint16_t myr_server_port(const myr_server *server) {
    return server->port;
}

uint32_t myr_server_free_seats(const myr_server *server) {
    uint32_t count = 0;
    for (int seat = 0; seat < (int)server->seat_count; seat++) count += myr_seat_is_free(server, seat);
    return count;
}

bool myr_server_run(myr_server *server, myr_error *error) {
    if (server->match) myr_match_launch(server->match);
    uv_timer_start(&server->timer, on_timer, 0, 0);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    if (server->failed) *error = server->failure;
    return !server->failed;
}

void myr_server_stop(myr_server *server) {
    server->stop_is_asked = true;
    uv_async_send(&server->wake);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    uv_close(handle, NULL);
}

void myr_server_destroy(myr_server *server) {
    if (!server) return;
    if (server->match) myr_match_close(server->match, &server->failure);
    myr_agones_stop(server->agones);
    myr_http_stop(server->http);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    MYR_REQUIRE(uv_loop_close(&server->loop) == 0);
    myr_listener_destroy(server->listener);
    if (server->bans) myr_bans_destroy(server->bans);
    myr_metrics_destroy(server->metrics);
    if (server->own_workers) myr_workers_destroy(server->own_workers);
    myr_writer_free(&server->shown_lobby);
    free(server);
}
