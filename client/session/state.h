// What the session's files share. Calls go one way: session, pump, server_messages, loading, joining,
// connection, events.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "client/session/background.h"
#include "client/session/seat_file.h"
#include "client/session/session.h"
#include "shared/net/endpoint.h"
#include "shared/net/link.h"
#include "shared/net/messages.h"

enum { MYR_SESSION_EVENTS = 256, MYR_RATE_SAMPLES = 10 };

typedef enum {
    MYR_STAGE_IDLE, // until `deadline_ns`, then it looks the name up and connects
    MYR_STAGE_CONNECTING,
    MYR_STAGE_KEY_EXCHANGE,
    MYR_STAGE_JOINING,
    MYR_STAGE_JOINED,
    MYR_STAGE_ENDED,
} myr_session_stage;

typedef struct {
    myr_session_match shown; // first, so that a pointer to it is one to the whole
    myr_map *map;
    myr_defs *defs;
    myr_content_hash hash;
    atomic_uint references;
} myr_held_match;

struct myr_session {
    pthread_mutex_t lock;
    myr_background *background;
    myr_session_config config; // without its texts
    myr_endpoint server;
    myr_join join;

    // The connection.
    myr_transport *transport;
    myr_address address;
    bool has_joined;
    myr_session_stage stage;
    uint64_t deadline_ns, last_received_ns, serviced_ns;
    uint64_t give_up_ns; // on reconnecting
    myr_link link;
    myr_key_pair ephemeral_key;
    uint8_t server_key[MYR_KEY_BYTES];  // that it showed on this connection
    uint8_t trusted_key[MYR_KEY_BYTES]; // the pinned one, or else the first that it showed
    bool must_pin_key;
    myr_request login; // the last one, for repeating after a reconnection
    bool is_admin;
    myr_seat_file seat_file;
    uint64_t received_before[MYR_RATE_SAMPLES], rate_samples, rate_sampled_ns;

    // What the server has told.
    myr_session_status status;
    myr_lobby_state lobby;
    myr_lobby_choices choices;
    char farewell[MYR_MAX_CHAT_BYTES]; // why the server is about to drop us
    myr_result result;
    bool has_result;
    myr_session_event events[MYR_SESSION_EVENTS];
    uint64_t events_added, events_taken;

    // The match.
    myr_match_offer offer;
    myr_writer download;
    bool downloading;
    bool streaming; // the replica is being fed
    bool match_is_over;
    myr_held_match *match;
    myr_replica *replica;
};

// Needs the session's lock.
myr_session_event *myr_session_add_event(myr_session *session, myr_session_event_kind kind, const char *text);
