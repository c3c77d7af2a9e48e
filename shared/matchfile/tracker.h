// Sorts a block's footage by unit, and works out the scene that comes close enough to it.
#pragma once

#include "shared/matchfile/footage.h"
#include "shared/matchfile/scene.h"

#define MYR_END_OF_CHAIN UINT32_MAX

// An actor as one sample shows it.
typedef struct {
    myr_pose pose;
    myr_condition condition;
} myr_sighting;

typedef struct {
    myr_id id;
    uint32_t older;      // the actor that had its slot before it in this block
    uint32_t first_shot; // in the footage
    uint16_t seen_in;    // a bit for each sample
} myr_track;

typedef struct {
    myr_scene scene;
    const myr_footage *footage;
    uint32_t first_newborn;
    myr_track *tracks;       // for each actor
    myr_sighting *sightings; // for each actor and sample
    uint32_t *next_shot, *next_flight;
    uint32_t track_room, sighting_room, next_shot_room, next_flight_room;
    uint32_t *actor_of_slot, *flight_of_slot;
} myr_tracker;

// What an actor did between its two ends.
typedef struct {
    myr_knot knots[MYR_BLOCK_TICKS];
    myr_change changes[MYR_BLOCK_TICKS];
    uint32_t knot_count, change_count;
} myr_course;

// The grain at which recording a match of that size stays small and cheap.
myr_grain myr_grain_for(uint32_t units);
myr_point myr_scene_round_point(const myr_scene *scene, myr_point point);

void myr_tracker_init(myr_tracker *tracker, const myr_defs *defs, myr_point map_size);
void myr_tracker_free(myr_tracker *tracker);

// Makes the actors afresh from the footage's last sample. Keeps the shells if the scene ends at that tick.
void myr_tracker_restart(myr_tracker *tracker, const myr_footage *footage, myr_grain grain);
// Moves the scene on to the footage's last sample: adds the newborn, and notes the deaths and shots.
void myr_tracker_follow(myr_tracker *tracker, const myr_footage *footage);
// Settles the actor's fate, last pose and last condition.
void myr_tracker_plot(myr_tracker *tracker, uint32_t index, myr_course *course);
// Settles the fate of each flight, once the block's shots have become flights.
void myr_tracker_land_shells(myr_tracker *tracker);

// The scene's columns for a checkpoint, and for each block after it.
void myr_scene_write_key(myr_tracker *tracker, const myr_footage *footage, myr_grain grain, myr_parts *parts);
void myr_scene_write_block(myr_tracker *tracker, const myr_footage *footage, myr_parts *parts);
