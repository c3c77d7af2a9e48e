#include "server/ops/agones.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/log.h"
#include "shared/base/queue.h"
#include "tests/support/process.h"

typedef struct {
    char path[32];
} call;

// A mock of the sidecar. Its port is reserved from the start, but refuses connections until it is started.
static struct {
    int socket;
    struct MHD_Daemon *daemon;
    myr_queue *calls;
    int calls_to_fail;
    const char *_Atomic game_server; // the answer to GET /gameserver
} sidecar;
static myr_metrics *metrics;

static enum MHD_Result take_call(void *context, struct MHD_Connection *connection, const char *path,
                                 const char *method, const char *version, const char *body, size_t *body_size,
                                 void **progress) {
    (void)context, (void)version;
    static char headers_seen, body_seen;
    if (!*progress || *body_size) {
        *progress = *body_size == 2 && !memcmp(body, "{}", 2) ? &body_seen : &headers_seen;
        *body_size = 0;
        return MHD_YES;
    }
    bool accepted = !strcmp(method, "POST") && *progress == &body_seen && sidecar.calls_to_fail-- <= 0;
    bool is_question = !strcmp(method, "GET") && !strcmp(path, "/gameserver");
    const char *answer = is_question ? sidecar.game_server : "{}";
    call made;
    snprintf(made.path, sizeof made.path, "%s", path);
    if (accepted) myr_queue_push(sidecar.calls, &made);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(answer), (void *)answer, MHD_RESPMEM_PERSISTENT);
    enum MHD_Result queued = MHD_queue_response(connection, accepted || is_question ? 200 : 500, response);
    MHD_destroy_response(response);
    return queued;
}

static void reserve_port(void) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    sidecar.socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    cr_assert(!bind(sidecar.socket, (struct sockaddr *)&address, size) &&
              !getsockname(sidecar.socket, (struct sockaddr *)&address, &size));
    char port[8];
    snprintf(port, sizeof port, "%u", ntohs(address.sin_port));
    setenv("AGONES_SDK_HTTP_PORT", port, 1);
    sidecar.game_server = "{\"status\": {\"state\": \"Ready\"}}";
    sidecar.calls = myr_queue_create(256, sizeof(call));
    metrics = myr_metrics_create();
}

static void start_sidecar(void) {
    cr_assert(!listen(sidecar.socket, 8));
    sidecar.daemon = MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, take_call,
                                      NULL, MHD_OPTION_LISTEN_SOCKET, sidecar.socket, MHD_OPTION_END);
    cr_assert(sidecar.daemon);
}

static void stop_sidecar(void) {
    if (sidecar.daemon) MHD_stop_daemon(sidecar.daemon);
    myr_queue_destroy(sidecar.calls);
    myr_metrics_destroy(metrics);
}

TestSuite(agones, .init = reserve_port, .fini = stop_sidecar);

// Health calls may come between the others.
static void expect_call(const char *path) {
    call made;
    do {
        MYR_EVENTUALLY(
            (myr_metrics_heartbeat(metrics, MYR_NETWORK_THREAD), myr_queue_pop(sidecar.calls, &made)));
    } while (strcmp(made.path, path) != 0 && !strcmp(made.path, "/health"));
    cr_assert_str_eq(made.path, path);
}

Test(agones, a_match_passes_through_every_state_once) {
    start_sidecar();
    myr_agones *agones = myr_agones_start(metrics);
    expect_call("/ready");
    expect_call("/health");
    myr_agones_allocate(agones);
    expect_call("/allocate");
    myr_agones_allocate(agones);
    expect_call("/health");
    myr_agones_stop(agones);
    expect_call("/shutdown");
    cr_assert_eq(myr_queue_count(sidecar.calls), 0);
}

Test(agones, a_late_and_failing_sidecar_still_hears_all_in_order) {
    myr_agones *agones = myr_agones_start(metrics);
    myr_agones_allocate(agones);
    myr_sleep_ms(250);
    sidecar.calls_to_fail = 3;
    start_sidecar();
    expect_call("/ready");
    expect_call("/allocate");
    myr_agones_stop(agones);
    expect_call("/shutdown");
}

Test(agones, a_sidecar_that_never_answers_does_not_keep_the_server, .timeout = MYR_TEST_PATIENCE_SECONDS) {
    cr_assert(!listen(sidecar.socket, 8));
    myr_agones *agones = myr_agones_start(metrics);
    cr_assert(agones);
    myr_agones_stop(agones);
}

static void expect_shutdown(myr_process *server) {
    expect_call("/shutdown");
    myr_ran ran = myr_process_finish(server);
    cr_assert(ran.status == 0 && strstr(ran.err, "nobody is using this server"), "%s", ran.err);
    myr_ran_free(&ran);
}

Test(agones, a_server_is_given_back_after_its_only_visitor) {
    start_sidecar();
    char address[32];
    myr_process server = MYR_START_SERVER(address, "--reset-after", "1", "--threads", "1");
    expect_call("/ready");
    myr_ran visit = MYR_RUN("myriad-bot", address, "--stdio");
    myr_ran_free(&visit);
    expect_call("/allocate");
    expect_shutdown(&server);
}

Test(agones, a_server_allocated_from_outside_is_given_back_if_nobody_comes) {
    start_sidecar();
    myr_process server = MYR_START_SERVER((char[32]){0}, "--reset-after", "1", "--threads", "1");
    expect_call("/ready");
    expect_call("/health");
    expect_call("/health"); // so a ready server outlasts that time
    sidecar.game_server = "{\"status\": {\"state\": \"Allocated\"}}";
    expect_shutdown(&server);
}

Test(agones, a_match_of_bots_is_allocated_and_plays_on_unwatched) {
    start_sidecar();
    myr_process server = MYR_START_SERVER((char[32]){0}, "--bots", "2", "--wait-for", "0", "--reset-after",
                                          "1", "--threads", "1");
    expect_call("/ready");
    expect_call("/allocate");
    expect_call("/health");
    expect_call("/health");
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

Test(agones, is_off_outside_a_fleet) {
    unsetenv("AGONES_SDK_HTTP_PORT");
    cr_assert_null(myr_agones_start(metrics));
    setenv("AGONES_SDK_HTTP_PORT", "http", 1);
    cr_assert_null(myr_agones_start(metrics));
}
