#include "server/ops/agones.h"

#include <curl/curl.h>
#include <jansson.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "shared/base/clock.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

enum {
    HEALTH_PERIOD_MS = 2000,
    STATE_PERIOD_MS = 1000,
    ROUND_MS = 100,
    CALL_TIMEOUT_MS = 1500,
    FAREWELL_MS = 2000
};

// A game server's states, in the order that it passes through them, and the calls that enter them.
typedef enum { READY, ALLOCATED, SHUT_DOWN, STEP_COUNT } step;
static const char *const step_paths[STEP_COUNT] = {"/ready", "/allocate", "/shutdown"};

struct myr_agones {
    const myr_metrics *metrics;
    uint16_t port;
    uv_thread_t thread;
    atomic_bool wanted[STEP_COUNT];
    atomic_bool is_allocated_from_outside;
    _Atomic uint64_t give_up_ms; // UINT64_MAX until it is stopped

    // The thread's own.
    CURL *curl;
    bool sent[STEP_COUNT], failing;
    uint64_t next_health_ms, next_state_ms;
    myr_writer reply;
};

static uint64_t now_ms(void) {
    return myr_now_ns() / MYR_NS_PER_MS;
}

// Taking fewer bytes than were offered fails the call.
static size_t keep_reply(const char *bytes, size_t size, size_t count, void *context) {
    myr_writer *reply = context;
    if (reply->size + size * count > MYR_MAX_SIDECAR_REPLY_BYTES) return 0;
    myr_write_bytes(reply, bytes, size * count);
    return size * count;
}

static bool call(myr_agones *agones, const char *path) {
    uint64_t now = now_ms(), give_up = agones->give_up_ms;
    if (now >= give_up) return false;
    char url[64];
    snprintf(url, sizeof url, "http://localhost:%u%s", agones->port, path);
    curl_easy_setopt(agones->curl, CURLOPT_URL, url);
    curl_easy_setopt(agones->curl, CURLOPT_TIMEOUT_MS,
                     (long)(give_up - now < CALL_TIMEOUT_MS ? give_up - now : CALL_TIMEOUT_MS));
    agones->reply.size = 0;
    CURLcode result = curl_easy_perform(agones->curl);
    if (result != CURLE_OK && !agones->failing)
        MYR_WARNING("Agones: %s failed, and will be tried again: %s", url, curl_easy_strerror(result));
    agones->failing = result != CURLE_OK;
    return result == CURLE_OK;
}

static bool post(myr_agones *agones, const char *path) {
    curl_easy_setopt(agones->curl, CURLOPT_POSTFIELDS, "{}");
    return call(agones, path);
}

static bool get(myr_agones *agones, const char *path) {
    curl_easy_setopt(agones->curl, CURLOPT_HTTPGET, 1L);
    return call(agones, path);
}

// A step waits for those before it: /ready after /allocate would offer a busy server to others.
static void send_steps(myr_agones *agones) {
    for (step next = READY; next < STEP_COUNT; next++) {
        if (!agones->wanted[next] || agones->sent[next]) continue;
        agones->sent[next] = post(agones, step_paths[next]);
        if (agones->sent[next]) {
            MYR_INFO("Agones: sent %s", step_paths[next]);
            continue;
        }
        if (next == SHUT_DOWN || !agones->wanted[SHUT_DOWN]) return;
        agones->sent[next] = true; // too late for this one now
    }
}

static void send_health(myr_agones *agones) {
    uint64_t now = now_ms();
    if (now >= agones->next_health_ms && !myr_metrics_stalled_thread(agones->metrics, myr_now_ns()) &&
        post(agones, "/health"))
        agones->next_health_ms = now + HEALTH_PERIOD_MS;
}

// The sidecar does not call when a matchmaker allocates the server, so it has to be asked.
static void ask_for_state(myr_agones *agones) {
    if (!agones->sent[READY] || myr_agones_is_allocated(agones) || now_ms() < agones->next_state_ms) return;
    agones->next_state_ms = now_ms() + STATE_PERIOD_MS;
    if (!get(agones, "/gameserver") || !agones->reply.size) return;
    json_t *server = json_loadb((const char *)agones->reply.data, agones->reply.size, 0, NULL);
    const char *state = json_string_value(json_object_get(json_object_get(server, "status"), "state"));
    if (state && strcmp(state, "Allocated") == 0) {
        MYR_INFO("Agones: allocated from outside");
        agones->is_allocated_from_outside = true;
    }
    json_decref(server);
}

static void talk(void *context) {
    myr_agones *agones = context;
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    curl_easy_setopt(agones->curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(agones->curl, CURLOPT_WRITEFUNCTION, keep_reply);
    curl_easy_setopt(agones->curl, CURLOPT_WRITEDATA, &agones->reply);
    curl_easy_setopt(agones->curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(agones->curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(agones->curl, CURLOPT_PROXY, ""); // a pod's http_proxy is not for its own sidecar
    while (now_ms() < agones->give_up_ms) {
        send_steps(agones);
        if (agones->sent[SHUT_DOWN]) break;
        send_health(agones);
        ask_for_state(agones);
        myr_sleep_ms(ROUND_MS);
    }
    curl_slist_free_all(headers);
    myr_writer_free(&agones->reply);
}

myr_agones *myr_agones_start(const myr_metrics *metrics) {
    const char *text = getenv("AGONES_SDK_HTTP_PORT");
    if (!text || !*text) return NULL;
    int64_t port;
    if (!myr_parse_integer(text, &port) || port < 1 || port > UINT16_MAX) {
        MYR_ERROR("AGONES_SDK_HTTP_PORT: \"%s\" is not a port, so Agones will not hear from this server",
                  text);
        return NULL;
    }
    myr_agones *agones = MYR_NEW(myr_agones);
    agones->metrics = metrics;
    agones->port = (uint16_t)port;
    agones->wanted[READY] = true;
    agones->give_up_ms = UINT64_MAX;
    curl_global_init(CURL_GLOBAL_NOTHING);
    agones->curl = curl_easy_init();
    bool started = agones->curl && !uv_thread_create(&agones->thread, talk, agones);
    MYR_ASSERT(started);
    return agones;
}

void myr_agones_allocate(myr_agones *agones) {
    if (agones) agones->wanted[ALLOCATED] = true;
}

bool myr_agones_is_allocated(const myr_agones *agones) {
    return agones && (agones->wanted[ALLOCATED] || agones->is_allocated_from_outside);
}

void myr_agones_stop(myr_agones *agones) {
    if (!agones) return;
    agones->wanted[SHUT_DOWN] = true;
    agones->give_up_ms = now_ms() + FAREWELL_MS;
    uv_thread_join(&agones->thread);
    curl_easy_cleanup(agones->curl);
    curl_global_cleanup();
    free(agones);
}
