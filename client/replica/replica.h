// The client's copy of the world, kept from the server's state packets. It knows no socket or clock, and
// one thread calls it. Times are seconds on any steady clock.
#pragma once

#include "shared/stream/picture.h"
#include "shared/stream/traffic.h"

#define MYR_FEEDBACK_BYTES 128

typedef struct myr_replica myr_replica;

typedef struct {
    const myr_defs *defs; // must outlive the replica and its pictures
    myr_point map_size;
    int player;    // or MYR_SPECTATOR
    uint8_t epoch; // as its viewer's; packets of another epoch are ignored
} myr_replica_config;

typedef struct {
    uint64_t packets, packets_lost;
    uint32_t newest_tick; // that a packet has brought
    double delay;         // seconds by which the picture trails the packets' earliest arrival
    myr_traffic traffic;
} myr_replica_stats;

// One for each match and connection.
myr_replica *myr_replica_create(const myr_replica_config *config);
void myr_replica_destroy(myr_replica *replica);

// State packets, in any order. False if it is malformed.
bool myr_replica_receive(myr_replica *replica, const uint8_t *packet, size_t size, double now);
// Call at least 30 times a second, and after receiving. Returns the size of a packet to send unsequenced to
// myr_viewer_receive, or 0 if none is due. The stream starts when the first one arrives.
size_t myr_replica_feedback(myr_replica *replica, double now, uint8_t packet[MYR_FEEDBACK_BYTES]);
// Cheap enough for every frame. Until it is called, the view is the overview.
void myr_replica_set_view(myr_replica *replica, myr_view view);
// The game's speed: 1 is normal, 0 paused. Only a hint, since the clock follows the packets.
void myr_replica_set_speed(myr_replica *replica, double speed);

// False until the first packet has come; there is no picture before that.
bool myr_replica_has_started(const myr_replica *replica);
// The tick to show now. It moves smoothly and never back. When the server stops, it comes to rest there.
double myr_replica_clock(myr_replica *replica, double now);

// Makes a picture that any replica of this match can fill. Release it with myr_picture_free.
void myr_replica_init_picture(const myr_replica *replica, myr_picture *picture);
// Plays forward to `tick` and fills the picture; an earlier tick than the last call's counts as that one.
// A window passes the clock. A dump passes each whole tick that the clock has reached, and at the end of
// a match those that are left.
void myr_replica_picture(myr_replica *replica, double tick, myr_picture *picture);
// For programs, right after myr_replica_picture: fills in the units' `target_row`, and the verbs of the
// player's own, as a frame has them. `verb_of_slot` has a place for each of the picture's slots.
void myr_replica_show_orders(const myr_replica *replica, myr_picture *picture, uint8_t *verb_of_slot);

myr_replica_stats myr_replica_statistics(const myr_replica *replica);
