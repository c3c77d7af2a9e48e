#include "shared/transports/native/websocket_client.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/transports/native/websocket.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SOCKETS = 8 }; // one, and those that are still closing

typedef struct {
    myr_websockets websockets;
    myr_endpoint endpoint;
    bool is_open; // the newest socket
} websocket_client;

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in, size_t size) {
    (void)user;
    if (!socket) return 0;
    websocket_client *client = lws_context_user(lws_get_context(socket));
    myr_framed_peer *peer = lws_get_opaque_user_data(socket);
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        client->is_open = client->websockets.is_busy = true;
        myr_websockets_add(&client->websockets, lws_get_socket_fd(socket));
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE: return myr_websocket_read(socket, peer, in, size);
    case LWS_CALLBACK_CLIENT_WRITEABLE: return myr_websocket_write(socket, peer);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        // Its own words for a failure of TLS are only numbers.
        if (peer && in)
            myr_text_clean(peer->base.failure, sizeof peer->base.failure,
                           strstr(in, "SSL") ? "TLS failed: is its certificate trusted, and for this name?"
                                             : in);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        if (peer) peer->socket = NULL;
        return 0;
    default: return 0;
    }
}

// The name has been looked up already, since libwebsockets would wait for that here.
static void open_socket(myr_framed_peer *peer, myr_address address) {
    websocket_client *client = (websocket_client *)peer->base.transport;
    client->is_open = false;
    peer->socket = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = client->websockets.context,
        .vhost = client->websockets.vhost,
        .address = myr_address_format(address).text,
        .port = client->endpoint.port,
        .ssl_connection = client->endpoint.scheme == MYR_SCHEME_WSS ? LCCSCF_USE_SSL : 0,
        .path = client->endpoint.path,
        .host = client->endpoint.authority,
        .alpn = "http/1.1",
        .opaque_user_data = peer});
}

static void poll_sockets(myr_framed_transport *transport, bool must_write) {
    myr_websockets *websockets = (myr_websockets *)transport;
    if (must_write || myr_websockets_have_news(websockets)) myr_websockets_service(websockets);
}

static void write_socket(myr_framed_peer *peer) {
    if (((websocket_client *)peer->base.transport)->is_open) myr_websocket_ask_to_write(peer);
}

static void close_socket(myr_framed_peer *peer) {
    lws_set_opaque_user_data(peer->socket, NULL);
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

static void destroy(myr_framed_transport *transport) {
    myr_websockets_stop((myr_websockets *)transport);
    free(transport);
}

myr_transport *myr_websocket_open_client(const myr_endpoint *endpoint, myr_error *error) {
    static const myr_socket_ops ops = {open_socket, poll_sockets, write_socket, close_socket, destroy};
    websocket_client *client = MYR_NEW(websocket_client);
    client->endpoint = *endpoint;
    myr_websockets_config config = {&ops, on_event, MOST_SOCKETS, endpoint->scheme == MYR_SCHEME_WSS};
    if (myr_websockets_start(&client->websockets, &config, error)) return &client->websockets.framed.base;
    destroy(&client->websockets.framed);
    return NULL;
}
