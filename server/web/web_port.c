// It accepts sockets itself, so that the limits hold before libwebsockets spends anything on one.
#include "server/web/web_port.h"

#include "server/net/token_bucket.h"
#include "server/web/page.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/transports/native/websocket.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <unistd.h>

enum { ACCEPTS_PER_POLL = 64 };

static const myr_rate connecting = {MYR_MAX_CONNECTS_PER_SECOND, 10 * MYR_MAX_CONNECTS_PER_SECOND};

typedef struct web_connection {
    LIST_ENTRY(web_connection) others;
    struct lws *socket;
    myr_address address;
    uint64_t deadline_ns;  // until it is a WebSocket
    myr_framed_peer *peer; // from then on
} web_connection;

typedef struct {
    myr_websockets websockets;
    int listening;
    myr_web_proxies proxies;
    myr_address_buckets connects;
    LIST_HEAD(, web_connection) connections;
} web_port;

bool myr_web_proxies_parse(void *proxies, const char *text, myr_error *error) {
    myr_web_proxies *list = proxies;
    char *copy = myr_copy_text(text), *rest = copy;
    bool is_valid = true;
    for (list->count = 0; rest && is_valid; list->count++) {
        const char *word = myr_text_trim(strsep(&rest, ","));
        is_valid = list->count == MYR_MAX_WEB_PROXIES
                       ? MYR_FAIL(error, "at most %d addresses", MYR_MAX_WEB_PROXIES)
                       : myr_address_parse(word, &list->addresses[list->count]) ||
                             MYR_FAIL(error, "\"%s\" is no IP address", word);
    }
    free(copy);
    return is_valid;
}

static bool is_proxy(const web_port *port, myr_address address) {
    for (uint32_t i = 0; i < port->proxies.count; i++)
        if (myr_addresses_match(port->proxies.addresses[i], address)) return true;
    return false;
}

static uint64_t in_seconds(uint64_t seconds) {
    return myr_now_ns() + seconds * MYR_NS_PER_SECOND;
}

// A proxy appends the address that it saw. Whatever stands before that came from the client.
static bool find_forwarded_address(struct lws *socket, myr_address *address) {
    char list[MYR_MAX_HTTP_REQUEST_BYTES];
    if (lws_hdr_copy(socket, list, sizeof list, WSI_TOKEN_X_FORWARDED_FOR) <= 0) return false;
    char *comma = strrchr(list, ',');
    return myr_address_parse(myr_text_trim(comma ? comma + 1 : list), address);
}

static bool admit_upgrade(const web_port *port, web_connection *connection) {
    char path[sizeof "/"];
    if (lws_hdr_copy(connection->socket, path, sizeof path, WSI_TOKEN_GET_URI) != 1) return false;
    myr_address proxy = connection->address;
    if (!is_proxy(port, proxy) || find_forwarded_address(connection->socket, &connection->address))
        return true;
    connection->address = proxy;
    MYR_WARNING("refused a client of the proxy %s, which gave no address in X-Forwarded-For",
                myr_address_format(proxy).text);
    return false;
}

static void forget(web_connection *connection) {
    lws_set_opaque_user_data(connection->socket, NULL);
    if (connection->peer) connection->peer->socket = NULL;
    LIST_REMOVE(connection, others);
    free(connection);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in, size_t size) {
    (void)user;
    web_connection *connection = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!connection) return 0;
    web_port *port = lws_context_user(lws_get_context(socket));
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        port->websockets.is_busy = true;
        connection->deadline_ns = in_seconds(MYR_MAX_DOWNLOAD_SECONDS);
        return myr_page_serve(socket, in) ? 0 : -1;
    case LWS_CALLBACK_HTTP_FILE_COMPLETION: return -1;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return strcasecmp(in, "websocket") == 0 ? 0 : -1;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION: return admit_upgrade(port, connection) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED:
        port->websockets.is_busy = true;
        connection->peer = myr_framed_accept(&port->websockets.framed, connection->address, socket);
        return 0;
    case LWS_CALLBACK_RECEIVE: return myr_websocket_read(socket, connection->peer, in, size);
    case LWS_CALLBACK_SERVER_WRITEABLE: return myr_websocket_write(socket, connection->peer);
    case LWS_CALLBACK_WSI_DESTROY: forget(connection); return 0;
    default: return 0;
    }
}

// Without the closing handshake, for which the other end could keep us waiting.
static void drop(web_connection *connection) {
    shutdown(lws_get_socket_fd(connection->socket), SHUT_RDWR);
    connection->deadline_ns = UINT64_MAX;
    connection->peer = NULL;
}

static bool has_room_for(web_port *port, myr_address address) {
    uint32_t count = 0, from_address = 0;
    for (web_connection *other = LIST_FIRST(&port->connections); other; other = LIST_NEXT(other, others)) {
        count++;
        from_address += myr_addresses_share_site(other->address, address);
    }
    if (count >= MYR_MAX_WEB_CONNECTIONS) return false;
    if (is_proxy(port, address)) return true;
    uint64_t now = myr_now_ns();
    return (from_address < MYR_MAX_WEB_PER_ADDRESS || myr_address_is_localhost(address)) &&
           myr_token_bucket_spend(myr_token_bucket_of(&port->connects, address, connecting, now), connecting,
                                  1, now);
}

// False if none is waiting.
static bool accept_one(web_port *port) {
    struct sockaddr_in6 from = {0};
    int descriptor = accept4(port->listening, (struct sockaddr *)&from, &(socklen_t){sizeof from},
                             SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (descriptor < 0) return false;
    myr_address address = myr_address_from_socket((struct sockaddr *)&from);
    if (!has_room_for(port, address)) {
        MYR_DEBUG("refused %s: too many connections to the web port", myr_address_format(address).text);
        close(descriptor);
        return true;
    }
    myr_websockets_add(&port->websockets, descriptor);
    struct lws *socket = lws_adopt_socket_vhost(port->websockets.vhost, descriptor); // or closes it
    if (!socket) return true;
    web_connection *connection = MYR_NEW(web_connection);
    *connection = (web_connection){
        .socket = socket, .address = address, .deadline_ns = in_seconds(MYR_MAX_REQUEST_SECONDS)};
    LIST_INSERT_HEAD(&port->connections, connection, others);
    lws_set_opaque_user_data(socket, connection);
    return true;
}

static void poll_sockets(myr_framed_transport *transport, bool must_write) {
    web_port *port = (web_port *)transport;
    if (!must_write) {
        if (!myr_websockets_have_news(&port->websockets)) return;
        for (int i = 0; i < ACCEPTS_PER_POLL && accept_one(port);) i++;
        uint64_t now = myr_now_ns();
        for (web_connection *each = LIST_FIRST(&port->connections); each; each = LIST_NEXT(each, others))
            if (!each->peer && now > each->deadline_ns) drop(each);
    }
    myr_websockets_service(&port->websockets);
}

static void close_socket(myr_framed_peer *peer) {
    drop(lws_get_opaque_user_data(peer->socket));
}

static void destroy(myr_framed_transport *transport) {
    web_port *port = (web_port *)transport;
    myr_websockets_stop(&port->websockets);
    if (port->listening >= 0) close(port->listening);
    free(port);
}

// An IPv6 socket takes IPv4 as well. A machine with IPv6 turned off has only the other sort.
static bool open_listening_socket(web_port *port, myr_address address, uint16_t number) {
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6, .sin6_port = htons(number)};
    struct sockaddr_in ipv4 = {
        .sin_family = AF_INET, .sin_port = htons(number), .sin_addr = {myr_address_ipv4(address)}};
    const int type = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
    port->listening = myr_address_is_any(address) ? socket(AF_INET6, type, 0) : -1;
    bool is_ipv6 = port->listening >= 0;
    if (is_ipv6)
        setsockopt(port->listening, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    else if ((port->listening = socket(AF_INET, type, 0)) < 0)
        return false;
    setsockopt(port->listening, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    struct sockaddr *own = is_ipv6 ? (struct sockaddr *)&ipv6 : (struct sockaddr *)&ipv4;
    socklen_t size = is_ipv6 ? sizeof ipv6 : sizeof ipv4;
    if (bind(port->listening, own, size) != 0 || listen(port->listening, SOMAXCONN) != 0 ||
        getsockname(port->listening, own, &size) != 0)
        return false;
    port->websockets.framed.base.port = ntohs(is_ipv6 ? ipv6.sin6_port : ipv4.sin_port);
    myr_websockets_watch(&port->websockets, port->listening);
    return true;
}

myr_transport *myr_web_listen(myr_address address, uint16_t port, const myr_web_proxies *proxies,
                              myr_error *error) {
    static const myr_socket_ops ops = {NULL, poll_sockets, myr_websocket_ask_to_write, close_socket, destroy};
    web_port *web = MYR_NEW(web_port);
    web->listening = -1;
    web->proxies = *proxies;
    myr_websockets_config config = {
        .ops = &ops, .callback = on_event, .most_sockets = MYR_MAX_WEB_CONNECTIONS};
    if (myr_websockets_start(&web->websockets, &config, error) &&
        (open_listening_socket(web, address, port) ||
         MYR_FAIL(error, "cannot listen on TCP port %u: %s", port, strerror(errno))))
        return &web->websockets.framed.base;
    destroy(&web->websockets.framed);
    return NULL;
}
