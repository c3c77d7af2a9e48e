// Between the two halves of separation: separation.c lists the pairs of units that may touch, and meetings.c
// works out what each means for the other.
#pragma once

#include "server/sim/drive.h"
#include "server/sim/kernels/pairs.h"

// A body word is all that a neighbour must know of a unit but its place, so that one gather gets it: kind and
// team as in the badge, these flags, and the top bits of its heading and of its bearing.
enum {
    MYR_BODY_DRIVES = 1 << 8,
    MYR_BODY_STALLED = 1 << 9,
    MYR_BODY_SLIPPING = 1 << 10,
    MYR_BODY_ROLLS = 1 << 11,
    MYR_BODY_HEADING_SHIFT = 16,
    MYR_BODY_BEARING_SHIFT = 24,
};

MYR_INLINE myr_i32w myr_body_words(const myr_units *units, size_t row) {
    _Static_assert(MYR_SLIPPING == 2 * MYR_STALLED && MYR_DRIVE_BEARING_BITS == 8,
                   "the bits move as they lie");
    myr_i32w drive = myr_load(units->drive + row), motion = myr_load(units->motion + row);
    myr_i32w rounded_heading = myr_field((motion & 0xffff) + 128, 8, 8);
    return (myr_load(units->flags + row) & (0xff | 15 << MYR_FLAGS_TEAM_SHIFT)) |
           (drive & MYR_DRIVING) >> __builtin_ctz(MYR_DRIVING / MYR_BODY_DRIVES) |
           (drive & (MYR_STALLED | MYR_SLIPPING)) >> __builtin_ctz(MYR_STALLED / MYR_BODY_STALLED) |
           ((myr_field(motion, 16, 16) > 0) & MYR_BODY_ROLLS) |
           myr_shift_left(rounded_heading, MYR_BODY_HEADING_SHIFT) |
           myr_shift_left(drive, MYR_BODY_BEARING_SHIFT);
}

typedef struct {
    myr_sim *sim;
    myr_span owned; // a job writes to these rows only
    bool takes_bulky;
    uint32_t *bodies, first_body; // for the rows from `first_body` on
    myr_pairs pairs;
} myr_separator;

// Its context is a myr_separator. Adds to the push and contact words of both units of each pair.
myr_pair_judge MYR_WIDE(myr_judge_meetings);
