// Values that several messages hold.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/limits.h"
#include "shared/base/text.h"
#include "shared/net/lobby_state.h"

// Text for people to read: whatever could break a log or a terminal becomes '?'.
static inline void myr_read_clean_text(myr_reader *reader, char *text, size_t capacity) {
    text[0] = 0;
    myr_read_text(reader, text, capacity);
    myr_text_clean(text, capacity, text);
}

static inline bool myr_read_flag(myr_reader *reader) {
    return myr_read_below(reader, 2);
}

static inline uint32_t myr_read_count(myr_reader *reader) {
    return myr_read_below(reader, UINT32_MAX);
}

// A seat, MYR_SPECTATOR or MYR_ANY_SEAT.
static inline void myr_write_seat(myr_writer *writer, int seat) {
    myr_write_varint(writer, (uint64_t)(seat - MYR_ANY_SEAT));
}

static inline int8_t myr_read_wanted_seat(myr_reader *reader) {
    return (int8_t)((int)myr_read_below(reader, MYR_MAX_PLAYERS - MYR_ANY_SEAT) + MYR_ANY_SEAT);
}

static inline int8_t myr_read_seat(myr_reader *reader) {
    int8_t seat = myr_read_wanted_seat(reader);
    if (seat == MYR_ANY_SEAT) reader->failed = true;
    return seat;
}
