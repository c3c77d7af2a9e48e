// The client's end of the transport over WebSocket, on the browser's own.
#include "shared/transports/client.h"

#include "shared/base/memory.h"
#include "shared/transports/framing.h"

#include <emscripten/websocket.h>
#include <stdlib.h>

typedef struct {
    myr_framed_transport framed;
    myr_endpoint endpoint;
    // A client has one connection at a time.
    EMSCRIPTEN_WEBSOCKET_T socket;
    bool is_open;
} browser_client;

static browser_client *client_of(const myr_framed_peer *peer) {
    return (browser_client *)peer->base.transport;
}

static void close_socket(myr_framed_peer *peer) {
    enum { NORMAL_CLOSURE = 1000 };
    emscripten_websocket_close(client_of(peer)->socket, NORMAL_CLOSURE, NULL);
    emscripten_websocket_delete(client_of(peer)->socket);
    peer->socket = NULL;
}

// The peer may be gone when this returns.
static EM_BOOL announce(const myr_framed_peer *peer) {
    myr_transport *transport = peer->base.transport;
    if (transport->on_arrival) transport->on_arrival(transport->arrival_context);
    return EM_TRUE;
}

static EM_BOOL on_open(int type, const EmscriptenWebSocketOpenEvent *event, void *peer) {
    (void)type, (void)event;
    client_of(peer)->is_open = true;
    return announce(peer);
}

static EM_BOOL on_message(int type, const EmscriptenWebSocketMessageEvent *event, void *peer) {
    (void)type;
    if (event->isText || !myr_framed_receive(peer, event->data, event->numBytes)) close_socket(peer);
    return announce(peer);
}

static EM_BOOL on_close(int type, const EmscriptenWebSocketCloseEvent *event, void *peer) {
    (void)type, (void)event;
    close_socket(peer);
    return announce(peer);
}

// The browser looks the name up itself.
static void open_socket(myr_framed_peer *peer, myr_address address) {
    (void)address;
    browser_client *client = client_of(peer);
    client->is_open = false;
    client->socket =
        emscripten_websocket_new(&(EmscriptenWebSocketCreateAttributes){.url = client->endpoint.text});
    if (client->socket <= 0) return;
    peer->socket = &client->socket;
    emscripten_websocket_set_onopen_callback(client->socket, peer, on_open);
    emscripten_websocket_set_onmessage_callback(client->socket, peer, on_message);
    emscripten_websocket_set_onclose_callback(client->socket, peer, on_close);
}

// The browser hands over what arrives by itself.
static void poll_sockets(myr_framed_transport *transport, bool must_write) {
    (void)transport, (void)must_write;
}

static void write_socket(myr_framed_peer *peer) {
    size_t size = 0;
    for (const uint8_t *bytes; client_of(peer)->is_open && (bytes = myr_framed_take_output(peer, &size));)
        emscripten_websocket_send_binary(client_of(peer)->socket, (void *)bytes, size);
}

static void destroy(myr_framed_transport *transport) {
    free(transport);
}

myr_transport *myr_open_client_transport(const myr_endpoint *endpoint, myr_error *error) {
    static const myr_socket_ops ops = {open_socket, poll_sockets, write_socket, close_socket, destroy};
    if (endpoint->scheme == MYR_SCHEME_UDP) {
        myr_error_set(error, "a browser can join only by a link");
        return NULL;
    }
    browser_client *client = MYR_NEW(browser_client);
    myr_framed_init(&client->framed, &ops);
    client->endpoint = *endpoint;
    return &client->framed.base;
}
