// Plain copies of what happened during one block, which the simulation's thread can afford to make.
#pragma once

#include "shared/matchfile/block.h"

// A unit as one sample shows it. It is read in no order, so it lies in one piece.
typedef struct {
    myr_id id;
    myr_recorded_pose pose;
    myr_condition condition;
    uint8_t kind, player;
} myr_observation;

// The units at one tick, row by row.
typedef struct {
    uint32_t tick, count, room;
    myr_observation *units;
} myr_unit_sample;

// Zeroed, it is empty; clearing keeps its memory.
typedef struct {
    myr_unit_sample samples[MYR_BLOCK_TICKS];
    uint32_t sample_count;
    myr_writer more_guns; // the last sample's further turrets: a block's `more_guns_each` angles for each row
    myr_writer shots, impacts, deaths, births; // arrays of those events
} myr_capture;

// The items in one of those arrays.
#define MYR_CAPTURE_ITEMS(type, writer) ((const type *)(const void *)(writer).data)
#define MYR_CAPTURE_COUNT(type, writer) ((uint32_t)((writer).size / sizeof(type)))

void myr_capture_add_events(myr_capture *capture, const myr_events *events);
// Once a tick at most.
void myr_capture_add_sample(myr_capture *capture, const myr_frame *frame, myr_workers *workers);
// Adds the block's last sample, unless that tick already has one.
void myr_capture_close(myr_capture *capture, const myr_frame *frame, myr_workers *workers);
void myr_capture_clear(myr_capture *capture);
void myr_capture_free(myr_capture *capture);

static inline const myr_unit_sample *myr_capture_last_sample(const myr_capture *capture) {
    return &capture->samples[capture->sample_count - 1];
}
