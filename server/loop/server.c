// The network thread's loop, and the server's beginning and end.
#include "server/loop/server.h"

#include "server/loop/console.h"
#include "server/ops/agones.h"
#include "server/ops/http.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/output.h"
#include "shared/base/signals.h"
#include "shared/transports/native/all_addresses.h"
#include "shared/transports/native/enet.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BUSY_TIMER_MS = 20, QUIET_TIMER_MS = 200, COMMANDS_PER_TURN = 16 };

struct myr_server {
    myr_server_config config;
    myr_workers *own_workers;
    myr_metrics *metrics;
    myr_http *http;
    myr_agones *agones;
    myr_console console;
    myr_lobby *lobby;
    uint16_t port, web_port;

    uv_loop_t loop;
    uv_async_t wake;
    uv_timer_t timer;
    uv_poll_t socket, web_socket;
    uv_signal_t signals[3];
};

static void update(myr_server *server) {
    if (!myr_lobby_update(server->lobby)) uv_stop(&server->loop);
    if (myr_lobby_has_been_used(server->lobby)) myr_agones_allocate(server->agones);
    // Nothing else ever gives an allocated server back to its fleet.
    if (myr_agones_is_allocated(server->agones)) myr_lobby_stop_when_unused(server->lobby);
}

static void read_console(myr_server *server) {
    const char *line = NULL;
    for (int i = 0; i < COMMANDS_PER_TURN && (line = myr_console_read_line(&server->console)); i++) {
        myr_error error;
        if (line[0] && !myr_lobby_run_command(server->lobby, line, &error)) MYR_WARNING("%s", error.text);
    }
    if (server->console.has_ended && server->config.stop_with_stdin) myr_lobby_stop(server->lobby);
}

static void on_timer(uv_timer_t *timer) {
    myr_server *server = timer->loop->data;
    if (server->config.owns_process) read_console(server);
    update(server);
    myr_lobby_publish_metrics(server->lobby);
    myr_metrics_set(server->metrics, MYR_METRIC_DROPPED_LINES, myr_output_dropped_lines());
    const myr_listener *listener = myr_lobby_listener(server->lobby);
    bool is_quiet = !listener || myr_listener_is_quiet(listener);
    uv_timer_start(timer, on_timer, is_quiet ? QUIET_TIMER_MS : BUSY_TIMER_MS, 0);
}

static void on_wake(uv_async_t *wake) {
    update(wake->loop->data);
}

static void on_readable(uv_poll_t *socket, int status, int events) {
    (void)events;
    myr_server *server = socket->loop->data;
    update(server);
    if (uv_timer_get_due_in(&server->timer) > BUSY_TIMER_MS)
        uv_timer_start(&server->timer, on_timer, BUSY_TIMER_MS, 0);
    // libuv stops watching a socket that reports an error, but on a UDP socket none lasts.
    if (status < 0) uv_poll_start(socket, UV_READABLE, on_readable);
}

static void on_signal(uv_signal_t *handle, int number) {
    MYR_INFO("stopping on %s", number == SIGINT ? "SIGINT" : number == SIGHUP ? "SIGHUP" : "SIGTERM");
    myr_server_stop(handle->loop->data);
}

static void catch_signals(myr_server *server) {
    static const int numbers[MYR_COUNT_OF(server->signals)] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < MYR_COUNT_OF(numbers); i++) {
        if (numbers[i] == SIGHUP && !myr_should_catch_hangup()) continue;
        MYR_REQUIRE(uv_signal_init(&server->loop, &server->signals[i]) == 0 &&
                    uv_signal_start(&server->signals[i], on_signal, numbers[i]) == 0);
    }
}

static myr_transport *listen_on_udp(const myr_server_config *config, myr_address address, int *status,
                                    myr_error *error) {
    uint16_t port = (uint16_t)config->port;
    myr_transport *udp =
        myr_address_is_any(address) ? myr_listen_on_all_addresses(port) : myr_enet_listen(address, port);
    if (udp) return udp;
    if (errno == EADDRNOTAVAIL) {
        myr_error_set(error, "--bind: %s is no address of this machine", config->bind);
        return NULL;
    }
    *status = MYR_EXIT_FAILED;
    myr_error_set(error, "--port: cannot listen on UDP port %u: %s", config->port, strerror(errno));
    return NULL;
}

// Returns its port.
static uint16_t add_transport(myr_server *server, myr_transport *transport, uv_poll_t *poll) {
    myr_listener_add_transport(myr_lobby_listener(server->lobby), transport);
    MYR_REQUIRE(uv_poll_init_socket(&server->loop, poll, transport->socket) == 0);
    uv_poll_start(poll, UV_READABLE, on_readable);
    return transport->port;
}

static bool open_sockets(myr_server *server, int *status, myr_error *error) {
    const myr_server_config *config = &server->config;
    myr_address address = myr_address_from_ipv4(0);
    if (config->bind && !(myr_address_resolve(config->bind, &address) && myr_address_is_ipv4(address)))
        return MYR_FAIL(error, "--bind: \"%s\" is no IPv4 address", config->bind);
    if (config->web_proxies.count && !config->has_web_port)
        return MYR_FAIL(error, "--web-proxy needs --web-port");
    myr_transport *udp = listen_on_udp(config, address, status, error);
    if (!udp) return false;
    server->port = add_transport(server, udp, &server->socket);
    if (!config->has_web_port) return true;
    myr_transport *web = myr_web_listen(address, (uint16_t)config->web_port, &config->web_proxies, error);
    *status = MYR_EXIT_FAILED;
    if (!web) return MYR_FAIL_IN(error, "--web-port");
    server->web_port = add_transport(server, web, &server->web_socket);
    return true;
}

// The sockets come first, so that a port in use leaves no match file behind.
static bool open_parts(myr_server *server, int *status, myr_error *error) {
    const myr_server_config *config = &server->config;
    *status = MYR_EXIT_BAD_INPUT;
    if (config->match.dump_every && !config->match.dump_path)
        return MYR_FAIL(error, "--dump-every needs --dump");
    server->lobby = myr_lobby_create(&(myr_lobby_config){.options = config->lobby,
                                                         .setup = config->setup,
                                                         .match = &config->match,
                                                         .key_path = config->key_path,
                                                         .bans_path = config->bans_path,
                                                         .recovery_path = config->recovery_path,
                                                         .metrics = server->metrics,
                                                         .wake = &server->wake},
                                     error);
    if (!server->lobby || (!config->match.offline && !open_sockets(server, status, error))) return false;
    if (config->http && !(server->http = myr_http_start(config->http, server->metrics, status, error)))
        return false;
    *status = MYR_EXIT_BAD_INPUT;
    if (!myr_lobby_open(server->lobby, error)) return false;
    myr_lobby_publish_metrics(server->lobby);
    if (config->agones) server->agones = myr_agones_start(server->metrics);
    if (server->agones) myr_lobby_limit_to_one_match(server->lobby);
    if (config->owns_process) catch_signals(server);
    return true;
}

myr_server *myr_server_create(const myr_server_config *config, int *status, myr_error *error) {
    myr_server *server = MYR_NEW(myr_server);
    server->config = *config;
    myr_match_options *match = &server->config.match;
    match->times_systems = config->http;
    match->sim.disable_simd |= config->simd_off != 0;
    if (!match->sim.workers)
        match->sim.workers = server->own_workers =
            myr_workers_create(config->threads ? config->threads : myr_usable_cores());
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

uint16_t myr_server_web_port(const myr_server *server) {
    return server->web_port;
}

uint32_t myr_server_free_seats(const myr_server *server) {
    return myr_lobby_free_seats(server->lobby);
}

bool myr_server_run(myr_server *server, myr_error *error) {
    myr_lobby_start(server->lobby);
    uv_timer_start(&server->timer, on_timer, 0, 0);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    return myr_lobby_ended_well(server->lobby, error);
}

void myr_server_stop(myr_server *server) {
    myr_lobby_stop(server->lobby);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    uv_close(handle, NULL);
}

void myr_server_destroy(myr_server *server) {
    if (!server) return;
    // Before the lobby closes the sockets.
    if (server->port) uv_poll_stop(&server->socket);
    if (server->web_port) uv_poll_stop(&server->web_socket);
    myr_lobby_destroy(server->lobby);
    myr_agones_stop(server->agones);
    myr_http_stop(server->http);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    MYR_REQUIRE(uv_loop_close(&server->loop) == 0);
    myr_metrics_destroy(server->metrics);
    myr_workers_destroy(server->own_workers);
    free(server);
}
