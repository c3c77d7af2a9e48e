// One client's connection to a server: joining, the lobby, chat, orders, and the replica of the running
// match. Either a thread of its own keeps the connection, or the caller pumps it. Any thread may call the
// other functions, and none of them waits for the network.
#pragma once

#include "client/replica/replica.h"
#include "shared/net/disconnect.h"
#include "shared/net/lobby_state.h"
#include "shared/net/result.h"
#include "shared/orders/order.h"

#define MYR_TOKEN_TEXT_BYTES 33 // hexadecimal, with the closing zero
#define MYR_DEFAULT_RECONNECT_SECONDS 60

typedef struct myr_session myr_session;

// Texts are copied, and may be NULL.
typedef struct {
    const char *address; // HOST[:PORT], or a link
    const char *name, *password, *admin_password;
    const char *token; // takes back a seat, whatever is asked for below
    bool spectate;
    bool wants_seat; // `seat` or nothing. With neither flag: the first free seat, or else to spectate
    uint32_t seat;

    bool own_thread;    // in place of calls to myr_session_pump; a browser uses its events
    bool remember_seat; // keeps the token in a private file, and uses it when joining this server again
    bool no_files;      // neither pins the server's key nor keeps maps
    bool trust_new_key; // pins the server's key even if another was pinned

    uint32_t reconnect_seconds; // that it keeps trying after a lost connection; 0 ends the session at once
} myr_session_config;

typedef enum {
    MYR_SESSION_CONNECTING,
    MYR_SESSION_LOBBY,
    MYR_SESSION_LOADING,
    MYR_SESSION_PLAYING,      // has the match, which may still be waiting or paused: see the lobby
    MYR_SESSION_RECONNECTING, // the match stays as it was last seen
    MYR_SESSION_ENDED,        // for good; `ending` and `reason` say why
} myr_session_state;

typedef enum {
    MYR_NOT_ENDED,
    MYR_ENDED_BY_SERVER,   // it stopped, and said so
    MYR_ENDED_UNREACHABLE, // no such host, or no answer within 5 s
    MYR_ENDED_LOST,
    MYR_ENDED_REFUSED, // full, seat taken, kicked, banned and so on
    MYR_ENDED_OTHER_VERSION,
    MYR_ENDED_WRONG_PASSWORD,
    MYR_ENDED_KEY_CHANGED, // no password or token was sent; to go on, open again with `trust_new_key`
    MYR_END_REASONS
} myr_end_reason;

typedef struct {
    myr_session_state state;
    myr_end_reason ending;
    myr_error reason;
    uint32_t member_id;               // ours, in the lobby
    int seat;                         // or MYR_SPECTATOR
    char token[MYR_TOKEN_TEXT_BYTES]; // empty without a seat
    uint32_t match_number;            // rises with each match that is loaded; 0 before the first
    uint64_t loaded_bytes, bytes_to_load;
    uint32_t ping_ms;
    float server_tick_ms;                // a recent mean
    float kilobytes_per_second;          // received in the last whole second
    float peak_kilobytes_per_second;     // in any one second
    uint64_t bytes_received, bytes_sent; // without the headers of IP, and of UDP or TCP
} myr_session_status;

typedef enum {
    MYR_EVENT_JOINED, // also after a reconnection
    MYR_EVENT_LOBBY,  // it has changed
    MYR_EVENT_MATCH,  // a match is loaded: see myr_session_take_match
    MYR_EVENT_CHAT,
    MYR_EVENT_MARK,
    MYR_EVENT_NOTICE, // `text`: a notice from the server, an admin command's answer, or a warning
    MYR_EVENT_DENIED, // `text`: why a request or an order was not carried out
    MYR_EVENT_RESULT, // the match is over, and its replica holds the last tick
    MYR_EVENT_ENDED,  // `text`: the reason. The last event
} myr_session_event_kind;

typedef struct {
    myr_session_event_kind kind;
    char text[MYR_MAX_CHAT_BYTES];
    // Of chat.
    char from[MYR_MAX_NAME_BYTES];
    int seat;
    bool team_only, from_server;
    myr_mark mark;
} myr_session_event;

// What never changes in a match. It outlasts reconnections, and the session itself until released.
typedef struct {
    const myr_map *map;
    const myr_defs *defs;
    int seat; // or MYR_SPECTATOR
    uint32_t number;
} myr_session_match;

// NULL if the address, the token or a password cannot be used. Other failures end the session.
myr_session *myr_session_open(const myr_session_config *config, myr_error *error);
// Sends what is still queued, says goodbye, and frees the session; takes a second at most.
void myr_session_close(myr_session *session);
// Frees the session without a word to the server, as a crash would.
void myr_session_abandon(myr_session *session);

// Waits up to `wait_ms` for a datagram, then receives and sends what is due. Call 30 times a second or more.
void myr_session_pump(myr_session *session, uint32_t wait_ms);
// The time that the replica runs on, in seconds.
double myr_session_now(void);

myr_session_status myr_session_get_status(myr_session *session);
// False if there is none. The oldest are dropped if nobody takes them.
bool myr_session_next_event(myr_session *session, myr_session_event *event);
void myr_session_get_lobby(myr_session *session, myr_lobby_state *lobby);
// Only the host is sent these.
void myr_session_get_choices(myr_session *session, myr_lobby_choices *choices);
// Of the match last loaded; false until that is over.
bool myr_session_get_result(myr_session *session, myr_result *result);

// The match last loaded, running or over; NULL before the first. Release each one taken.
myr_session_match *myr_session_take_match(myr_session *session);
void myr_session_release_match(myr_session_match *match);
// The replica, for setting the view and taking pictures; the session feeds it. NULL if another match has
// replaced this one. Unlock soon, in either case. A reconnection brings a new replica, so keep no pointer,
// and set the view each time.
myr_replica *myr_session_lock_replica(myr_session *session, const myr_session_match *match);
void myr_session_unlock_replica(myr_session *session);

// Both copy, and arrive once and in order. False if not connected, or if too much is already queued.
// A login to a server whose key is not the pinned one is not sent, and gets MYR_EVENT_DENIED.
bool myr_session_request(myr_session *session, const myr_request *request);
bool myr_session_order(myr_session *session, const myr_order *order); // the server fills in `player`
// Sends any bytes as an order, to try a server with invalid ones.
bool myr_session_order_bytes(myr_session *session, const uint8_t *bytes, size_t size);

// The address of the server on which `remember_seat` last kept a seat in an unfinished match, if any.
bool myr_session_find_rejoin(char *address, size_t capacity);
