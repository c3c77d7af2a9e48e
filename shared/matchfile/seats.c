#include "shared/matchfile/seats.h"

#include "shared/base/text.h"

void myr_recorded_seats_write(const myr_recorded_seats *seats, myr_writer *writer) {
    myr_write_u8(writer, MYR_MAX_PLAYERS);
    for (int player = 0; player < MYR_MAX_PLAYERS; player++) {
        const myr_recorded_seat *seat = &seats->seats[player];
        myr_write_text(writer, seat->name);
        myr_write_u8(writer, seat->has_token);
        if (seat->has_token) myr_write_bytes(writer, seat->token_hash, sizeof seat->token_hash);
    }
}

bool myr_recorded_seats_read(myr_recorded_seats *seats, myr_reader *reader) {
    myr_recorded_seats read = {0};
    uint32_t count = myr_read_below(reader, MYR_MAX_PLAYERS + 1);
    for (uint32_t player = 0; player < count; player++) {
        myr_recorded_seat *seat = &read.seats[player];
        myr_read_text(reader, seat->name, sizeof seat->name);
        myr_text_clean(seat->name, sizeof seat->name, seat->name);
        seat->has_token = myr_read_u8(reader);
        if (seat->has_token) myr_read_bytes(reader, seat->token_hash, sizeof seat->token_hash);
    }
    if (!reader->failed) *seats = read;
    return !reader->failed;
}
