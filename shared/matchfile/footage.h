// Plain copies of what happened during one block, which the simulation's thread can afford to make.
#pragma once

#include "shared/matchfile/record.h"
#include "shared/world/frame.h"

// The units at one tick.
typedef struct {
    uint32_t tick, count, room;
    myr_id *id;
    myr_fixed *x, *y;
    uint32_t *flags, *motion, *gun;
    int32_t *health;
} myr_sample;

// Zeroed, it is empty; clearing keeps its memory.
typedef struct {
    myr_sample samples[MYR_BLOCK_TICKS];
    uint32_t sample_count;
    myr_writer more_guns; // the last sample's further turrets: a myr_angle each, row by row
    myr_writer shots, impacts, deaths, births; // arrays of those events
} myr_footage;

// The events in one of those arrays.
#define MYR_FOOTAGE_ITEMS(type, writer) ((const type *)(const void *)(writer).data)
#define MYR_FOOTAGE_COUNT(type, writer) ((uint32_t)((writer).size / sizeof(type)))

void myr_footage_add_events(myr_footage *footage, const myr_events *events);
// Once a tick at most.
void myr_footage_add_sample(myr_footage *footage, const myr_frame *frame);
// Adds the block's last sample, unless that tick already has one.
void myr_footage_close(myr_footage *footage, const myr_frame *frame);
void myr_footage_clear(myr_footage *footage);
void myr_footage_free(myr_footage *footage);
