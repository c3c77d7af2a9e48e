#include "shared/transports/native/websocket.h"

#include "shared/base/clock.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    READ_BYTES = 4096, // that libwebsockets takes from one socket in one round
    ROUNDS_PER_SERVICE = 4,
    SERVICE_MS = 15, // a little under its owner's timer
    // The kernel takes no more output beyond this, so a slow link shows at once and holds little memory.
    MOST_UNSENT_BYTES = 16384,
    UNACKNOWLEDGED_MS = 20000,
};

// Its log speaks of its own insides, and every failure that matters comes back through a callback.
static void silence_library(void) {
    lws_set_log_level(0, NULL);
}

bool myr_websockets_start(myr_websockets *websockets, const myr_websockets_config *config, myr_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, silence_library);
    myr_framed_init(&websockets->framed, config->ops);
    websockets->protocols[0] = (struct lws_protocols){
        .name = "myriad", .callback = config->callback, .rx_buffer_size = MYR_MAX_FRAME_BYTES};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = websockets->protocols,
        .options =
            LWS_SERVER_OPTION_EXPLICIT_VHOSTS | (config->uses_tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .user = websockets,
        .uid = -1,
        .gid = -1,
        .http_proxy_address = "", // or it would take $http_proxy, even for this machine
        .fd_limit_per_thread = config->most_sockets + 4, // it has a few of its own
        .max_http_header_data = MYR_MAX_HTTP_REQUEST_BYTES,
        .pt_serv_buf_size = READ_BYTES,
        .timeout_secs = MYR_MAX_REQUEST_SECONDS,
    };
    if ((websockets->framed.base.socket = epoll_create1(EPOLL_CLOEXEC)) < 0)
        return MYR_FAIL(error, "cannot watch sockets: %s", strerror(errno));
    websockets->context = lws_create_context(&info);
    if (websockets->context) websockets->vhost = lws_create_vhost(websockets->context, &info);
    return websockets->vhost || MYR_FAIL(error, "libwebsockets did not start");
}

void myr_websockets_stop(myr_websockets *websockets) {
    if (websockets->context) lws_context_destroy(websockets->context);
    if (websockets->framed.base.socket >= 0) close(websockets->framed.base.socket);
}

// By edges, since libwebsockets leaves a socket unread while it sends a file, and nearly all are writable.
void myr_websockets_watch(myr_websockets *websockets, int socket) {
    epoll_ctl(websockets->framed.base.socket, EPOLL_CTL_ADD, socket,
              &(struct epoll_event){.events = EPOLLIN | EPOLLOUT | EPOLLET});
}

void myr_websockets_add(myr_websockets *websockets, int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){UNACKNOWLEDGED_MS}, sizeof(int));
    myr_websockets_watch(websockets, socket);
}

bool myr_websockets_have_news(myr_websockets *websockets) {
    struct epoll_event events[64];
    return epoll_wait(websockets->framed.base.socket, events, MYR_COUNT_OF(events), 0) > 0 ||
           websockets->is_busy ||
           myr_now_ns() - websockets->serviced_ns > (uint64_t)SERVICE_MS * MYR_NS_PER_MS;
}

void myr_websockets_service(myr_websockets *websockets) {
    websockets->serviced_ns = myr_now_ns();
    websockets->is_busy = true;
    for (int round = 0; round < ROUNDS_PER_SERVICE && websockets->is_busy; round++) {
        websockets->is_busy = false;
        websockets->round_bytes = 0;
        lws_service(websockets->context, -1); // a negative time means not to wait
    }
}

static myr_websockets *websockets_of(struct lws *socket) {
    return lws_context_user(lws_get_context(socket));
}

int myr_websocket_read(struct lws *socket, myr_framed_peer *peer, const void *bytes, size_t size) {
    myr_websockets *websockets = websockets_of(socket);
    websockets->round_bytes += size;
    websockets->is_busy |= websockets->round_bytes > READ_BYTES / 2;
    if (size + lws_remaining_packet_payload(socket) > MYR_MAX_FRAME_BYTES) {
        lws_close_reason(socket, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, NULL, 0);
        return -1;
    }
    return peer && lws_frame_is_binary(socket) && myr_framed_receive(peer, bytes, size) ? 0 : -1;
}

int myr_websocket_write(struct lws *socket, myr_framed_peer *peer) {
    if (!peer) return -1;
    size_t size = 0;
    const uint8_t *bytes = myr_framed_take_output(peer, &size);
    if (!bytes) return 0;
    uint8_t frame[LWS_PRE + MYR_MAX_FRAME_BYTES];
    memcpy(frame + LWS_PRE, bytes, size);
    if (size == MYR_MAX_FRAME_BYTES) {
        lws_callback_on_writable(socket);
        websockets_of(socket)->is_busy = true;
    }
    return lws_write(socket, frame + LWS_PRE, size, LWS_WRITE_BINARY) < 0 ? -1 : 0;
}

void myr_websocket_ask_to_write(myr_framed_peer *peer) {
    lws_callback_on_writable(peer->socket);
}
