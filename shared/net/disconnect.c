#include "shared/net/disconnect.h"

static const char *const explanations[MYR_DISCONNECT_REASONS] = {
    [MYR_DISCONNECT_SILENCE] = "the connection was lost",
    [MYR_DISCONNECT_LEAVING] = "the connection was closed",
    [MYR_DISCONNECT_STOPPING] = "the server has stopped",
    [MYR_DISCONNECT_FULL] = "the server is full",
    [MYR_DISCONNECT_CROWDED_ADDRESS] = "too many connections from this address",
    [MYR_DISCONNECT_BANNED] = "this address is banned",
    [MYR_DISCONNECT_PASSWORD] = "wrong password",
    [MYR_DISCONNECT_ADMIN_PASSWORD] = "wrong admin password",
    [MYR_DISCONNECT_GUESSING] = "too many wrong passwords from this address; try again in a minute",
    [MYR_DISCONNECT_SEAT_TAKEN] = "that seat is taken",
    [MYR_DISCONNECT_NO_SUCH_SEAT] = "the match has no such seat",
    [MYR_DISCONNECT_UNKNOWN_TOKEN] = "the token fits no seat",
    [MYR_DISCONNECT_NO_SPECTATORS] = "the host admits no spectators to this fogged match",
    [MYR_DISCONNECT_REPLACED] = "another connection took the seat with its token",
    [MYR_DISCONNECT_KICKED] = "kicked by the host",
    [MYR_DISCONNECT_MALFORMED] = "a malformed packet",
    [MYR_DISCONNECT_FLOODING] = "too many messages",
    [MYR_DISCONNECT_SLOW_HANDSHAKE] = "joining took too long",
    [MYR_DISCONNECT_SLOW_LOADING] = "loading the match took too long",
    [MYR_DISCONNECT_SLOW_READING] = "the client fell too far behind",
};

myr_error myr_disconnect_explain(uint32_t code) {
    myr_error explanation;
    myr_disconnect_reason reason = myr_disconnect_reason_of(code);
    if (reason == MYR_DISCONNECT_VERSION)
        myr_error_set(&explanation, "the server speaks protocol version %u, and this program version %u",
                      code >> 16, MYR_PROTOCOL_VERSION);
    else if (reason < MYR_DISCONNECT_REASONS)
        myr_error_set(&explanation, "%s", explanations[reason]);
    else
        myr_error_set(&explanation, "the connection was closed for reason %u", reason);
    return explanation;
}
