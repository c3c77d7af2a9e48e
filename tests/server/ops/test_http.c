#include "server/ops/http.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "tests/support/process.h"

static myr_metrics *metrics;
static myr_http *http;
static myr_error error;
static int status;

static void start(void) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    metrics = myr_metrics_create();
    http = myr_http_start("127.0.0.1:0", metrics, &status, &error);
    cr_assert(http, "%s", error.text);
}

static void stop(void) {
    myr_http_stop(http);
    myr_metrics_destroy(metrics);
}

TestSuite(http, .init = start, .fini = stop);

static int begin_request(const char *text) {
    struct sockaddr_in server = {.sin_family = AF_INET, .sin_port = htons(myr_http_port(http))};
    server.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert(!connect(connection, (struct sockaddr *)&server, sizeof server));
    send(connection, text, strlen(text), MSG_NOSIGNAL);
    return connection;
}

// Empty if the server hung up without one.
static const char *reply_to(const char *request) {
    static char reply[16384];
    int connection = begin_request(request);
    size_t size = 0;
    for (ssize_t got; (got = read(connection, reply + size, sizeof reply - 1 - size)) > 0;)
        size += (size_t)got;
    reply[size] = 0;
    close(connection);
    return reply;
}

static void expect_part(const char *reply, const char *part) {
    cr_assert(strstr(reply, part), "wanted \"%s\" in:\n%s", part, reply);
}

Test(http, the_histogram_is_cumulative) {
    myr_metrics_set(metrics, MYR_METRIC_UNITS, 1000000);
    myr_metrics_set(metrics, MYR_METRIC_LOSS_PPM, 25000);
    myr_metrics_add(metrics, MYR_METRIC_SENT_BYTES, 5000000000);
    myr_metrics_observe_tick(metrics, 1000000);
    myr_metrics_observe_tick(metrics, 30000000);
    myr_metrics_observe_tick(metrics, 2000000000);
    myr_metrics_add_system_time(metrics, 3, "shells", 1500000000);
    const char *reply = reply_to("GET /metrics HTTP/1.0\r\n\r\n");
    const char *lines[] = {"\nmyriad_units 1000000\n",
                           "\nmyriad_packet_loss_ratio 0.025\n",
                           "\nmyriad_sent_bytes_total 5000000000\n",
                           "{le=\"0.0005\"} 0\n",
                           "{le=\"0.001\"} 1\n",
                           "{le=\"1\"} 2\n",
                           "{le=\"+Inf\"} 3\n",
                           "\nmyriad_tick_seconds_sum 2.031000000\n",
                           "{system=\"shells\"} 1.500000000\n"};
    for (size_t i = 0; i < MYR_COUNT_OF(lines); i++) expect_part(reply, lines[i]);
}

Test(http, status_is_json) {
    myr_metrics_set(metrics, MYR_METRIC_TICK, 120);
    myr_metrics_set_phase(metrics, "playing");
    myr_metrics_set_about(
        metrics, &(myr_server_about){.name = "\"Club\"", .players[3] = "Zoë", .needs_password = true});
    json_t *body = json_loads(strstr(reply_to("GET /status HTTP/1.0\r\n\r\n"), "\r\n\r\n"), 0, NULL);
    cr_assert_eq(json_integer_value(json_object_get(body, "tick")), 120);
    cr_assert_str_eq(json_string_value(json_object_get(body, "phase")), "playing");
    cr_assert_str_eq(json_string_value(json_object_get(body, "name")), "\"Club\"");
    cr_assert_str_eq(json_string_value(json_array_get(json_object_get(body, "player_names"), 0)), "Zoë");
    cr_assert(json_is_true(json_object_get(body, "password")));
    json_decref(body);
}

Test(http, health_follows_the_heartbeat) {
    MYR_EVENTUALLY(strstr(reply_to("GET /healthz HTTP/1.0\r\n\r\n"), " 503 ") || (myr_sleep_ms(200), false));
    myr_metrics_observe_tick(metrics, 1);
    expect_part(reply_to("GET /healthz HTTP/1.0\r\n\r\n"), "the network thread has stalled");
    myr_metrics_heartbeat(metrics, MYR_NETWORK_THREAD);
    expect_part(reply_to("GET /healthz HTTP/1.0\r\n\r\n"), " 200 ");
}

Test(http, any_one_thread_can_fail_the_health_until_it_has_ended) {
    const char *names[MYR_THREAD_ROLES] = {"network", "simulation", "streaming", "recording"};
    uint64_t much_later = myr_now_ns() + 3600ULL * MYR_NS_PER_SECOND;
    for (myr_thread_role thread = 0; thread < MYR_THREAD_ROLES; thread++) {
        myr_metrics_heartbeat(metrics, thread);
        cr_assert_str_eq(myr_metrics_stalled_thread(metrics, much_later), names[thread]);
        myr_metrics_thread_ended(metrics, thread);
        cr_assert_null(myr_metrics_stalled_thread(metrics, much_later));
    }
}

Test(http, bad_requests_do_not_disturb_good_ones) {
    int stalled = begin_request("GET /met");
    expect_part(reply_to("GET /nothing HTTP/1.0\r\n\r\n"), " 404 ");
    expect_part(reply_to("POST /metrics HTTP/1.0\r\nContent-Length: 9999999999\r\n\r\n"), " 405 ");
    static char oversized[MYR_MAX_HTTP_REQUEST_BYTES + 64];
    snprintf(oversized, sizeof oversized, "GET /status HTTP/1.0\r\nPad: %0*d\r\n\r\n",
             MYR_MAX_HTTP_REQUEST_BYTES, 0);
    cr_assert_null(strstr(reply_to(oversized), " 200 "));
    expect_part(reply_to("GET /status HTTP/1.0\r\n\r\n"), " 200 ");
    close(stalled);
}

Test(http, a_bad_address_is_bad_usage_and_a_taken_port_a_failure) {
    const char *bad[] = {"9450", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.256:1"};
    for (size_t i = 0; i < MYR_COUNT_OF(bad); i++)
        cr_assert(!myr_http_start(bad[i], metrics, &status, &error) && status == MYR_EXIT_BAD_INPUT, "%s",
                  bad[i]);
    char taken[32];
    snprintf(taken, sizeof taken, "127.0.0.1:%u", myr_http_port(http));
    cr_assert(!myr_http_start(taken, metrics, &status, &error) && status == MYR_EXIT_FAILED);
    expect_part(error.text, "in use");
}
