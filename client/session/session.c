#include "client/session/session.h"

#include "client/session/connection.h"
#include "client/session/joining.h"
#include "client/session/pump.h"
#include "shared/transports/client.h"

#include <poll.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/net/key_file.h"

enum { PUMP_MS = 10, GOODBYE_MS = 1000 };

static bool copy_password(char to[MYR_MAX_PASSWORD_BYTES], const char *password, myr_error *error) {
    if (!password) return true;
    size_t size = strlen(password);
    if (size >= MYR_MAX_PASSWORD_BYTES)
        return MYR_FAIL(error, "a password has at most %d bytes", MYR_MAX_PASSWORD_BYTES - 1);
    memcpy(to, password, size + 1);
    return true;
}

static bool fill_join(myr_join *join, const myr_session_config *config, myr_error *error) {
    myr_text_clean(join->name, sizeof join->name, config->name ? config->name : "");
    if (config->wants_seat && config->seat >= MYR_MAX_PLAYERS)
        return MYR_FAIL(error, "seats go from 0 to %d", MYR_MAX_PLAYERS - 1);
    join->seat = (int8_t)(config->spectate     ? MYR_SPECTATOR
                          : config->wants_seat ? (int)config->seat
                                               : MYR_ANY_SEAT);
    if (config->token && config->token[0]) {
        if (!myr_hex_read(config->token, &join->token, sizeof join->token))
            return MYR_FAIL(error, "--token: expected %d hexadecimal digits", 2 * MYR_TOKEN_BYTES);
        join->token_use = MYR_TOKEN_OR_NOTHING;
    }
    return copy_password(join->password, config->password, error) &&
           copy_password(join->admin_password, config->admin_password, error);
}

// Recursive, so that whoever has locked the replica can still give orders.
static void init_lock(pthread_mutex_t *lock) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

myr_session *myr_session_open(const myr_session_config *config, myr_error *error) {
    myr_session *session = MYR_NEW(myr_session);
    if (!myr_endpoint_parse(config->address ? config->address : "", &session->server, error) ||
        !fill_join(&session->join, config, error) ||
        !(session->transport = myr_open_client_transport(&session->server, error))) {
        free(session);
        return NULL;
    }
    myr_session_config *kept = &session->config;
    *kept = *config;
    kept->address = kept->name = kept->password = kept->admin_password = kept->token = NULL;
    session->status.seat = MYR_SPECTATOR;
    session->lobby.speed_percent = MYR_NORMAL_SPEED;
    session->rate_sampled_ns = myr_now_ns();
    init_lock(&session->lock);
    if (config->own_thread)
        session->background = myr_background_start(myr_session_pump, session, session->transport);
    return session;
}

static void wait_for_datagram(const myr_session *session, uint32_t wait_ms) {
    if (wait_ms) poll(&(struct pollfd){.fd = session->transport->socket, .events = POLLIN}, 1, (int)wait_ms);
}

// The name is looked up for every attempt, since a server may come back at another address, and outside the
// lock, since a name server can be slow. Only the thread that pumps changes the stage.
void myr_session_pump(myr_session *session, uint32_t wait_ms) {
    bool must_connect = session->stage == MYR_STAGE_IDLE && myr_now_ns() >= session->deadline_ns;
    myr_address address;
    bool is_resolved = must_connect && myr_address_resolve(session->server.host, &address) &&
                       (myr_address_is_ipv4(address) || session->server.scheme != MYR_SCHEME_UDP);
    if (!must_connect) wait_for_datagram(session, wait_ms);
    pthread_mutex_lock(&session->lock);
    if (must_connect) myr_session_connect(session, is_resolved ? &address : NULL);
    myr_session_service(session);
    pthread_mutex_unlock(&session->lock);
}

static void disconnect(myr_session *session) {
    uint64_t deadline = myr_now_ns() + (uint64_t)GOODBYE_MS * MYR_NS_PER_MS;
    bool can_wait = session->transport->socket >= 0;
    while (can_wait && session->stage == MYR_STAGE_JOINED && !myr_link_is_drained(&session->link) &&
           myr_now_ns() < deadline)
        myr_session_pump(session, PUMP_MS);
    // If this one datagram is lost, the server finds out from the silence.
    if (session->link.peer)
        myr_peer_disconnect(session->link.peer, myr_disconnect_code(MYR_DISCONNECT_LEAVING), true);
}

static void destroy(myr_session *session) {
    myr_session_stop_streaming(session);
    if (session->replica) myr_replica_destroy(session->replica);
    myr_session_release_match((myr_session_match *)session->match);
    myr_seat_file_close(&session->seat_file);
    myr_link_free(&session->link);
    session->transport->ops->destroy(session->transport);
    pthread_mutex_destroy(&session->lock);
    sodium_memzero(&session->join, sizeof session->join);
    sodium_memzero(&session->login, sizeof session->login);
    free(session);
}

void myr_session_close(myr_session *session) {
    if (!session) return;
    myr_background_stop(session->background);
    disconnect(session);
    destroy(session);
}

void myr_session_abandon(myr_session *session) {
    myr_background_stop(session->background);
    destroy(session);
}

static myr_session_state shown_state(const myr_session *session) {
    if (session->stage == MYR_STAGE_ENDED) return MYR_SESSION_ENDED;
    if (session->stage != MYR_STAGE_JOINED)
        return session->has_joined ? MYR_SESSION_RECONNECTING : MYR_SESSION_CONNECTING;
    if (session->streaming) return MYR_SESSION_PLAYING;
    return session->lobby.phase >= MYR_PHASE_WAITING && !session->match_is_over ? MYR_SESSION_LOADING
                                                                                : MYR_SESSION_LOBBY;
}

myr_session_status myr_session_get_status(myr_session *session) {
    pthread_mutex_lock(&session->lock);
    myr_session_status status = session->status;
    status.state = shown_state(session);
    pthread_mutex_unlock(&session->lock);
    return status;
}

void myr_session_get_lobby(myr_session *session, myr_lobby_state *lobby) {
    pthread_mutex_lock(&session->lock);
    *lobby = session->lobby;
    pthread_mutex_unlock(&session->lock);
}

void myr_session_get_choices(myr_session *session, myr_lobby_choices *choices) {
    pthread_mutex_lock(&session->lock);
    *choices = session->choices;
    pthread_mutex_unlock(&session->lock);
}

bool myr_session_get_result(myr_session *session, myr_result *result) {
    pthread_mutex_lock(&session->lock);
    bool has_result = session->has_result;
    if (has_result) *result = session->result;
    pthread_mutex_unlock(&session->lock);
    return has_result;
}

myr_replica *myr_session_lock_replica(myr_session *session, const myr_session_match *match) {
    pthread_mutex_lock(&session->lock);
    return match == (myr_session_match *)session->match ? session->replica : NULL;
}

void myr_session_unlock_replica(myr_session *session) {
    pthread_mutex_unlock(&session->lock);
}

static bool send_now(myr_session *session, const myr_client_message *message) {
    pthread_mutex_lock(&session->lock);
    bool possible = session->stage == MYR_STAGE_JOINED &&
                    (message->kind != MYR_CLIENT_ORDER || session->streaming) &&
                    myr_message_buffer_size(&session->link.outbox) < MYR_MAX_BACKLOG_BYTES;
    if (possible) {
        myr_session_send(session, message);
        myr_session_flush(session);
    }
    pthread_mutex_unlock(&session->lock);
    return possible;
}

bool myr_session_request(myr_session *session, const myr_request *request) {
    pthread_mutex_lock(&session->lock);
    bool is_denied = request->type == MYR_REQUEST_LOGIN && session->stage == MYR_STAGE_JOINED &&
                     !myr_session_approve_login(session, request);
    bool is_taken = is_denied ||
                    send_now(session, &(myr_client_message){.kind = MYR_CLIENT_REQUEST, .request = *request});
    pthread_mutex_unlock(&session->lock);
    return is_taken;
}

bool myr_session_order_bytes(myr_session *session, const uint8_t *bytes, size_t size) {
    return size < MYR_MAX_MESSAGE_BYTES &&
           send_now(session, &(myr_client_message){.kind = MYR_CLIENT_ORDER, .order = {bytes, size}});
}

bool myr_session_order(myr_session *session, const myr_order *order) {
    if (order->id_count > MYR_MAX_ORDER_IDS) return false;
    uint8_t bytes[MYR_MAX_MESSAGE_BYTES];
    myr_writer writer = myr_writer_over(bytes, sizeof bytes);
    myr_order_write(order, &writer);
    return !writer.failed && myr_session_order_bytes(session, bytes, writer.size);
}
