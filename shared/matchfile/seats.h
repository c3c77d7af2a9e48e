// Who played a recorded match, and what lets them back into it.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/limits.h"

#define MYR_TOKEN_HASH_BYTES 32

typedef struct {
    char name[MYR_MAX_NAME_BYTES];
    bool has_token; // a person holds the seat
    uint8_t token_hash[MYR_TOKEN_HASH_BYTES];
} myr_recorded_seat;

typedef struct {
    myr_recorded_seat seats[MYR_MAX_PLAYERS];
} myr_recorded_seats;

void myr_recorded_seats_write(const myr_recorded_seats *seats, myr_writer *writer);
bool myr_recorded_seats_read(myr_recorded_seats *seats, myr_reader *reader);
