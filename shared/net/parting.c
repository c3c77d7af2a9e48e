#include "shared/net/parting.h"

static const char *const explanations[MYR_PARTING_COUNT] = {
    [MYR_PART_SILENCE] = "the connection was lost",
    [MYR_PART_LEAVING] = "the connection was closed",
    [MYR_PART_STOPPING] = "the server has stopped",
    [MYR_PART_FULL] = "the server is full",
    [MYR_PART_CROWDED_ADDRESS] = "too many connections from this address",
    [MYR_PART_BANNED] = "this address is banned",
    [MYR_PART_PASSWORD] = "wrong password",
    [MYR_PART_ADMIN_PASSWORD] = "wrong admin password",
    [MYR_PART_GUESSING] = "too many wrong passwords from this address; try again in a minute",
    [MYR_PART_SEAT_TAKEN] = "that seat is taken",
    [MYR_PART_NO_SUCH_SEAT] = "the match has no such seat",
    [MYR_PART_UNKNOWN_TOKEN] = "the token fits no seat",
    [MYR_PART_NO_SPECTATORS] = "the host admits no spectators to this fogged match",
    [MYR_PART_REPLACED] = "another connection took the seat with its token",
    [MYR_PART_KICKED] = "kicked by the host",
    [MYR_PART_MALFORMED] = "a malformed packet",
    [MYR_PART_FLOODING] = "too many messages",
    [MYR_PART_SLOW_HANDSHAKE] = "joining took too long",
    [MYR_PART_SLOW_LOADING] = "loading the match took too long",
    [MYR_PART_SLOW_READING] = "the client fell too far behind",
};

myr_error myr_parting_explain(uint32_t word) {
    myr_error explanation;
    myr_parting reason = myr_parting_reason(word);
    if (reason == MYR_PART_VERSION)
        myr_error_set(&explanation, "the server speaks protocol version %u, and this program version %u",
                      word >> 16, MYR_PROTOCOL_VERSION);
    else if (reason < MYR_PARTING_COUNT)
        myr_error_set(&explanation, "%s", explanations[reason]);
    else
        myr_error_set(&explanation, "the connection was closed for reason %u", reason);
    return explanation;
}
