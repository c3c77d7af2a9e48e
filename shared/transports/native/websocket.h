// What both ends of the WebSocket transport share: libwebsockets, run without a loop or a thread of its own.
// The transport's `socket` is an epoll of all its sockets, so its owner waits for it as for a UDP socket.
#pragma once

#include "shared/base/error.h"
#include "shared/transports/framing.h"

#include <libwebsockets.h>

// The first member of each end's own struct, which is also the user data of the context.
typedef struct {
    myr_framed_transport framed;
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws_protocols protocols[2];
    bool is_busy; // libwebsockets may have more to do, without any socket saying so again
    size_t round_bytes;
    uint64_t serviced_ns;
} myr_websockets;

typedef struct {
    const myr_socket_ops *ops;
    lws_callback_function *callback;
    uint32_t most_sockets;
    bool uses_tls;
} myr_websockets_config;

bool myr_websockets_start(myr_websockets *websockets, const myr_websockets_config *config, myr_error *error);
// Closes every socket.
void myr_websockets_stop(myr_websockets *websockets);
// Wakes the transport's owner whenever the socket becomes readable or writable.
void myr_websockets_watch(myr_websockets *websockets, int socket);
// Sets the options of a connected socket, and watches it.
void myr_websockets_add(myr_websockets *websockets, int socket);
// Whether any socket has changed since the last call, or a timer may be due.
bool myr_websockets_have_news(myr_websockets *websockets);
void myr_websockets_service(myr_websockets *websockets);

// These two do the work of a callback of libwebsockets, and give its result. `peer` may be NULL.
int myr_websocket_read(struct lws *socket, myr_framed_peer *peer, const void *bytes, size_t size);
int myr_websocket_write(struct lws *socket, myr_framed_peer *peer);
// Of myr_socket_ops.
void myr_websocket_ask_to_write(myr_framed_peer *peer);
