#include "server/ops/http.h"

#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/clock.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

struct myr_http {
    struct MHD_Daemon *daemon;
    myr_metrics *metrics;
    uint16_t port;
};

typedef struct {
    unsigned status;
    const char *content_type;
    myr_writer body;
} reply;

static reply plain_reply(unsigned status, const char *line) {
    reply plain = {.status = status, .content_type = "text/plain; charset=utf-8"};
    myr_write_format(&plain.body, "%s\n", line);
    return plain;
}

static reply health_reply(myr_metrics *metrics) {
    const char *stalled = myr_metrics_stalled_thread(metrics, myr_now_ns());
    if (!stalled) return plain_reply(MHD_HTTP_OK, "ok");
    char line[64];
    snprintf(line, sizeof line, "the %s thread has stalled", stalled);
    return plain_reply(MHD_HTTP_SERVICE_UNAVAILABLE, line);
}

static reply route(myr_metrics *metrics, const char *method, const char *path) {
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return plain_reply(MHD_HTTP_METHOD_NOT_ALLOWED, "only GET and HEAD are served");
    if (!strcmp(path, "/healthz")) return health_reply(metrics);
    if (!strcmp(path, "/metrics")) {
        reply figures = {.status = MHD_HTTP_OK, .content_type = "text/plain; version=0.0.4; charset=utf-8"};
        myr_metrics_write_prometheus(metrics, &figures.body);
        return figures;
    }
    if (!strcmp(path, "/status")) {
        reply status = {.status = MHD_HTTP_OK, .content_type = "application/json"};
        myr_metrics_write_status(metrics, &status.body);
        return status;
    }
    return plain_reply(MHD_HTTP_NOT_FOUND, "served here: /metrics, /healthz, /status");
}

// Answering at the first call, before any body is read, makes the library discard it and then hang up.
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request) {
    (void)version, (void)upload, (void)upload_size, (void)request;
    const myr_http *http = context;
    reply chosen = route(http->metrics, method, path);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(chosen.body.size, chosen.body.data, MHD_RESPMEM_MUST_COPY);
    myr_writer_free(&chosen.body);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, chosen.content_type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    enum MHD_Result queued = MHD_queue_response(connection, chosen.status, response);
    MHD_destroy_response(response);
    return queued;
}

static bool parse_address(const char *text, struct sockaddr_in *address) {
    const char *colon = strrchr(text, ':');
    int64_t port;
    if (!colon || !myr_parse_integer(colon + 1, &port) || port < 0 || port > UINT16_MAX) return false;
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    char host[INET_ADDRSTRLEN + 1];
    snprintf(host, sizeof host, "%.*s", (int)(colon - text), text);
    const char *dotted = myr_names_match(host, "localhost") ? "127.0.0.1" : host;
    return !*dotted || inet_pton(AF_INET, dotted, &address->sin_addr) == 1;
}

// Returns the socket and fills in the port that it got, or returns -1 and leaves the cause in errno.
static int listen_on(struct sockaddr_in *address) {
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), on = 1;
    socklen_t size = sizeof *address;
    if (listener < 0) return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (!bind(listener, (struct sockaddr *)address, size) && !listen(listener, MYR_MAX_HTTP_CONNECTIONS) &&
        !getsockname(listener, (struct sockaddr *)address, &size))
        return listener;
    close(listener);
    return -1;
}

static struct MHD_Daemon *start_daemon(myr_http *http, int listener) {
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, MYR_MAX_HTTP_REQUEST_BYTES, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, MYR_MAX_HTTP_CONNECTIONS, NULL},
        {MHD_OPTION_PER_IP_CONNECTION_LIMIT, MYR_MAX_HTTP_PER_ADDRESS, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, MYR_MAX_HTTP_IDLE_SECONDS, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer, http,
                            MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

myr_http *myr_http_start(const char *address, myr_metrics *metrics, int *status, myr_error *error) {
    struct sockaddr_in place;
    if (!parse_address(address, &place)) {
        *status = MYR_EXIT_BAD_INPUT;
        myr_error_set(error,
                      "--http: expected an IPv4 address and a port, such as 127.0.0.1:9450, not \"%s\"",
                      address);
        return NULL;
    }
    int listener = listen_on(&place);
    myr_http *http = MYR_NEW(myr_http);
    *http = (myr_http){.metrics = metrics, .port = ntohs(place.sin_port)};
    if (listener >= 0) http->daemon = start_daemon(http, listener);
    if (!http->daemon) {
        *status = MYR_EXIT_FAILED;
        myr_error_set(error, "--http: cannot listen on %s: %s", address, strerror(errno));
        free(http);
        return NULL;
    }
    char host[INET_ADDRSTRLEN];
    MYR_INFO("serving http://%s:%u/metrics", inet_ntop(AF_INET, &place.sin_addr, host, sizeof host),
             http->port);
    return http;
}

uint16_t myr_http_port(const myr_http *http) {
    return http->port;
}

void myr_http_stop(myr_http *http) {
    if (!http) return;
    MHD_stop_daemon(http->daemon);
    free(http);
}
