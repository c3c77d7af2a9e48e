// The reliable messages of both directions. docs/protocol.md gives their bytes.
#pragma once

#include "shared/net/content.h"
#include "shared/net/lobby_state.h"
#include "shared/net/message_buffer.h"
#include "shared/net/result.h"

#define MYR_TOKEN_BYTES 16

typedef struct {
    uint8_t bytes[MYR_TOKEN_BYTES];
} myr_token;

typedef enum {
    MYR_NO_TOKEN,
    MYR_TOKEN_IF_KNOWN, // else join as if without it, and let it be the token of any seat taken
    MYR_TOKEN_OR_NOTHING,
    MYR_TOKEN_USE_COUNT
} myr_token_use;

typedef struct {
    char name[MYR_MAX_NAME_BYTES];
    char password[MYR_MAX_PASSWORD_BYTES], admin_password[MYR_MAX_PASSWORD_BYTES];
    int8_t seat; // or MYR_SPECTATOR or MYR_ANY_SEAT
    myr_token_use token_use;
    myr_token token;
} myr_join;

// Borrowed from the message that was read, or from whoever writes it.
typedef struct {
    const uint8_t *data;
    size_t size;
} myr_blob;

typedef enum {
    MYR_CLIENT_JOIN, // the first, and only once
    MYR_CLIENT_REQUEST,
    MYR_CLIENT_ORDER,
    MYR_CLIENT_WANT_CONTENT,
    MYR_CLIENT_LOADED,
    MYR_CLIENT_MESSAGE_TYPES
} myr_client_message_type;

typedef struct {
    myr_client_message_type kind;
    union {
        myr_join join;
        myr_request request;
        myr_blob order; // as myr_order_write codes it
        uint8_t epoch;  // of the offer that is answered
    };
} myr_client_message;

typedef struct {
    uint32_t member_id;
    int8_t seat;
    myr_token token; // of a seat
} myr_seat_grant;

typedef struct {
    char from[MYR_MAX_NAME_BYTES], text[MYR_MAX_CHAT_BYTES];
    int8_t seat;
    bool team_only;
    bool from_server; // no name can show this, since any can be imitated
} myr_chat;

typedef struct {
    uint8_t epoch; // rises with each offer on a connection
    uint32_t size;
    myr_content_hash hash;
} myr_match_offer;

typedef struct {
    uint32_t scenario; // its index among the choices
    myr_thumbnail thumbnail;
} myr_scenario_picture;

typedef enum {
    MYR_SERVER_SEAT, // on joining, and when the seat changes
    MYR_SERVER_LOBBY,
    MYR_SERVER_CHOICES,
    MYR_SERVER_CHAT,
    MYR_SERVER_NOTICE,
    MYR_SERVER_DENIED,
    MYR_SERVER_OFFER,
    MYR_SERVER_CONTENT, // the next bytes of what was offered
    MYR_SERVER_TICK_TIME,
    MYR_SERVER_RESULT,
    MYR_SERVER_FAREWELL, // why the client is about to be kicked or banned
    MYR_SERVER_PICTURE,
    MYR_SERVER_MARK,
    MYR_SERVER_MESSAGE_TYPES
} myr_server_message_type;

typedef struct {
    myr_server_message_type kind;
    union {
        myr_seat_grant grant;
        myr_lobby_state lobby;
        myr_choices_page choices;
        myr_scenario_picture picture;
        myr_chat chat;
        myr_mark mark;
        char text[MYR_MAX_CHAT_BYTES]; // of a notice, a denial or a farewell
        myr_match_offer offer;
        myr_blob content;
        uint32_t tick_microseconds;
        myr_result result;
    };
} myr_server_message;

void myr_client_message_write(const myr_client_message *message, myr_writer *writer);
void myr_server_message_write(const myr_server_message *message, myr_writer *writer);
// These write into a mailbox.
void myr_client_message_post(const myr_client_message *message, myr_message_buffer *outbox);
void myr_server_message_post(const myr_server_message *message, myr_message_buffer *outbox);
// False unless the reader holds exactly one valid message.
bool myr_client_message_read(myr_client_message *message, myr_reader *reader);
bool myr_server_message_read(myr_server_message *message, myr_reader *reader);
