// Follows the picture's units and shells through a block's capture. It keeps only what a reader remembers
// from one block to the next, and works out each unit's block when it is written.
#pragma once

#include "shared/matchfile/capture.h"
#include "shared/matchfile/slot_index.h"

// A unit between two blocks.
typedef struct {
    myr_observation last;
    int16_t travel_x, travel_y;
} myr_track;

typedef struct {
    myr_block block; // without units
    myr_track *tracks;
    myr_angle *more_guns; // `more_guns_each` for each track
    uint32_t track_count, track_room;

    // The block under way.
    const myr_capture *capture;
    uint32_t *row_of_slot[MYR_BLOCK_TICKS]; // in each sample, plus one; zero once a unit has claimed the row
    uint32_t unclaimed[MYR_BLOCK_TICKS];
    myr_slot_index shots, impacts, deaths;
    uint64_t *birth_keys; // and as many spare, for sorting
    uint32_t birth_key_room;
    // If set, it is called a few times a millisecond in a large block, and may keep the thread waiting.
    void (*yield)(void *context);
    void *yield_context;
} myr_tracker;

// What a unit did in the block.
typedef struct {
    myr_recorded_unit unit;
    myr_keyframe keyframes[MYR_BLOCK_TICKS];
    myr_change changes[MYR_BLOCK_TICKS];
    myr_angle more_guns_from[MYR_MAX_TURRETS], more_guns_to[MYR_MAX_TURRETS];
} myr_unit_path;

// Is told of each unit, in the order of the picture's list.
typedef void myr_path_handler(void *context, const myr_unit_path *path, bool is_new);

void myr_tracker_init(myr_tracker *tracker, const myr_defs *defs, myr_point map_size);
void myr_tracker_free(myr_tracker *tracker);

// Makes the units afresh from the capture's last sample. Keeps the shells if the block ends at that tick.
void myr_tracker_restart(myr_tracker *tracker, const myr_capture *capture, myr_quantisation quantisation,
                         myr_path_handler *handle, void *context);
// Moves the block on to the capture's last sample. The handler may read `shots`, and adds the new shells to
// the block. Afterwards every shell has its fate.
void myr_tracker_advance(myr_tracker *tracker, const myr_capture *capture, myr_path_handler *handle,
                         void *context);
