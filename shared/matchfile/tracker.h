// Sorts a block's capture by unit, and works out the block that comes close enough to it.
#pragma once

#include "shared/matchfile/block.h"
#include "shared/matchfile/capture.h"

#define MYR_END_OF_CHAIN UINT32_MAX

// A unit as one sample shows it.
typedef struct {
    myr_recorded_pose pose;
    myr_condition condition;
} myr_observation;

typedef struct {
    myr_id id;
    uint32_t older;      // the unit that had its slot before it in this block
    uint32_t first_shot; // in the capture
    uint16_t seen_in;    // a bit for each sample
} myr_track;

typedef struct {
    myr_block block;
    const myr_capture *capture;
    uint32_t first_new_unit;
    myr_track *tracks;             // for each unit
    myr_observation *observations; // for each unit and sample
    uint32_t *next_shot, *next_shell;
    uint32_t track_room, observation_room, next_shot_room, next_shell_room;
    uint32_t *unit_of_slot, *shell_of_slot;
} myr_tracker;

// What a unit did between its two ends.
typedef struct {
    myr_keyframe keyframes[MYR_BLOCK_TICKS];
    myr_change changes[MYR_BLOCK_TICKS];
    uint32_t keyframe_count, change_count;
} myr_unit_path;

enum { MYR_HUGE_MATCH_UNITS = 500000 };

// The quantisation at which recording a match of that size stays small and cheap.
myr_quantisation myr_quantisation_for(uint32_t units);
myr_point myr_block_round_point(const myr_block *block, myr_point point);

void myr_tracker_init(myr_tracker *tracker, const myr_defs *defs, myr_point map_size);
void myr_tracker_free(myr_tracker *tracker);

// Makes the units afresh from the capture's last sample. Keeps the shells if the block ends at that tick.
void myr_tracker_restart(myr_tracker *tracker, const myr_capture *capture, myr_quantisation quantisation);
// Moves the block on to the capture's last sample: adds the newborn, and notes the deaths and shots.
void myr_tracker_advance(myr_tracker *tracker, const myr_capture *capture);
// Settles the unit's fate, last pose and last condition.
void myr_tracker_fit_path(myr_tracker *tracker, uint32_t index, myr_unit_path *unit_path);
// Settles the fate of each flight, once the block's shots have become shells.
void myr_tracker_land_shells(myr_tracker *tracker);

// The block's columns for a checkpoint, and for each block after it.
void myr_block_write_checkpoint(myr_tracker *tracker, const myr_capture *capture,
                                myr_quantisation quantisation, myr_parts *parts);
void myr_block_write(myr_tracker *tracker, const myr_capture *capture, myr_parts *parts);
