// Between the two halves of separation: separation.c lists the pairs of units that may touch, and contacts.c
// works out what each means for the other.
#pragma once

#include "server/sim/movement/kernels/kernels.h"
#include "server/sim/world/drive.h"
#include "server/sim/world/kernels/pairs.h"

// A body word is all that a neighbour must know of a unit but its place, so that one gather gets it: kind and
// team as in the flags, these flags, and the top bits of its heading and of its bearing.
enum {
    MYR_BODY_DRIVES = 1 << 8,
    MYR_BODY_STALLED = 1 << 9,
    MYR_BODY_SLIPPING = 1 << 10,
    MYR_BODY_ROLLS = 1 << 11,
    MYR_BODY_ANGLE_BITS = 8,
    MYR_BODY_ANGLE_DROPPED_BITS = 16 - MYR_BODY_ANGLE_BITS,
    MYR_BODY_HEADING_SHIFT = 16,
    MYR_BODY_BEARING_SHIFT = 24,
};

MYR_INLINE myr_i32w myr_body_words(const myr_units *units, size_t row) {
    _Static_assert(MYR_SLIPPING == 2 * MYR_STALLED && (int)MYR_DRIVE_BEARING_BITS == MYR_BODY_ANGLE_BITS,
                   "these are copied from the drive word by a shift");
    myr_i32w drive = myr_load(units->drive + row), motion = myr_load(units->motion + row);
    myr_i32w rounded_heading = myr_field(myr_low_half(motion) + (1 << (MYR_BODY_ANGLE_DROPPED_BITS - 1)),
                                         MYR_BODY_ANGLE_DROPPED_BITS, MYR_BODY_ANGLE_BITS);
    return (myr_load(units->flags + row) & (MYR_FLAGS_KIND | MYR_FLAGS_TEAM)) |
           (drive & MYR_DRIVING) >> __builtin_ctz(MYR_DRIVING / MYR_BODY_DRIVES) |
           (drive & (MYR_STALLED | MYR_SLIPPING)) >> __builtin_ctz(MYR_STALLED / MYR_BODY_STALLED) |
           ((myr_speeds_of(motion) > 0) & MYR_BODY_ROLLS) |
           myr_shift_left(rounded_heading, MYR_BODY_HEADING_SHIFT) |
           myr_shift_left(drive, MYR_BODY_BEARING_SHIFT);
}

// The heading or the bearing in a body word, as a whole myr_angle.
MYR_INLINE myr_i32w myr_body_angle(myr_i32w word, int shift) {
    return myr_field(word, shift, MYR_BODY_ANGLE_BITS) << MYR_BODY_ANGLE_DROPPED_BITS;
}

typedef struct {
    myr_pairs pairs;
    myr_sim *sim;
    myr_span owned; // a job writes to these rows only
    bool takes_bulky;
    uint32_t *bodies; // by row, for the band and the strips beside it
} myr_separator;

// Its context is a myr_separator. Adds to the push and contact words of both units of each pair.
myr_pair_handler MYR_WIDE(myr_solve_contacts);
