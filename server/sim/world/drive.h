// The words through which navigation, separation and steering talk to each other.
#pragma once

#include "shared/base/fixed.h"

// The drive column.
enum {
    MYR_DRIVE_BEARING_BITS = 8, // the top bits of the angle to the waypoint
    MYR_DRIVE_DUE_SHIFT = 8,    // the low bits of the tick at which navigation looks again
    MYR_DRIVE_DUE_BITS = 7,
    MYR_DRIVE_DUE = ((1 << MYR_DRIVE_DUE_BITS) - 1) << MYR_DRIVE_DUE_SHIFT,
    MYR_DRIVE_PACE_SHIFT = 15,
    MYR_DRIVE_PACE_BITS = 7,

    MYR_AWAKE = 1 << 22,       // has an order
    MYR_DRIVING = 1 << 23,     // wants to get to its waypoint
    MYR_TO_GOAL = 1 << 24,     // the waypoint is the end of the order
    MYR_STOPS_THERE = 1 << 25, // and it brakes for it
    MYR_OFF_ROUTE = 1 << 26,   // the waypoint is not the route's
    MYR_STALLED = 1 << 27,     // others steer round it rather than follow it
    MYR_SLIPPING = 1 << 28,    // long stalled, or halted to fire, so that some friends squeeze past it
    // Set on contact, until navigation has seen them.
    MYR_MET_RESTING = 1 << 29, // a friend at rest is in its way
    MYR_PRESSED = 1 << 30,     // it stands in a friend's way
};
#define MYR_AWAITS_ROUTE (1U << 31) // the waypoint is a guess

// A unit that meets resting friends is looked at this often, whenever it is due.
enum { MYR_CROWD_PERIOD = 16 };

// A contact word. Each neighbour only sets bits, so their order does not matter.
enum {
    // One bit for each sector of a fan about the bearing, from the left, that a neighbour blocks.
    MYR_FAN_SHIFT = 11, // 11.25 degrees
    MYR_FAN_MIDDLE = 8,
    MYR_FAN_SECTORS = 2 * MYR_FAN_MIDDLE + 1,
    // Bit k: the unit may advance at most k strides.
    MYR_BRAKE_SHIFT = MYR_FAN_SECTORS,
    MYR_BRAKE_LEVELS = 11,
    MYR_STRIDE = 3 * MYR_PX / 2,
    MYR_CONTACT_FLAGS = MYR_MET_RESTING | MYR_PRESSED,
};

// A push word is x + 65536 y, in these steps, so that one addition sums both.
enum { MYR_PUSH_STEP = MYR_PX / 32 };

#define MYR_CONTACT_MARGIN (48 * MYR_PX) // units react to each other this much before they touch
// A follower keeps a hull's length from the one ahead, as far as each hull reaches no more than this beyond
// its radius. The margin widens every unit's search for neighbours.
#define MYR_LONGEST_OVERHANG (32 * MYR_PX)
#define MYR_FOLLOWING_MARGIN (2 * MYR_LONGEST_OVERHANG)
#define MYR_AT_GOAL (8 * MYR_PX)
#define MYR_AT_WAYPOINT (128 * MYR_PX)

static inline myr_angle myr_drive_bearing(uint32_t drive) {
    return (myr_angle)(drive << (16 - MYR_DRIVE_BEARING_BITS));
}

static inline uint32_t myr_drive_due_at(uint32_t drive, uint32_t tick) {
    return (drive & ~(uint32_t)MYR_DRIVE_DUE) | (tick << MYR_DRIVE_DUE_SHIFT & MYR_DRIVE_DUE);
}
