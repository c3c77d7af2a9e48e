// How a match ended, with each player's figures over time.
#pragma once

#include "shared/base/json.h"
#include "shared/base/limits.h"
#include "shared/world/frame.h"

typedef enum {
    MYR_STAT_UNITS,  // alive
    MYR_STAT_BUILT,  // so far
    MYR_STAT_LOST,   // so far
    MYR_STAT_EARNED, // so far, in whole resources
    MYR_STAT_COUNT
} myr_stat;

typedef struct {
    uint32_t tick;
    uint32_t stats[MYR_MAX_PLAYERS][MYR_STAT_COUNT];
} myr_result_sample;

typedef struct {
    char name[MYR_MAX_NAME_BYTES]; // empty for a seat that took no part
    uint8_t team;
    bool defeated;
} myr_result_player;

typedef struct {
    uint32_t last_tick;
    myr_outcome outcome; // undecided if the match was stopped
    uint32_t player_count, sample_count;
    myr_result_player players[MYR_MAX_PLAYERS];
    myr_result_sample samples[MYR_MAX_RESULT_SAMPLES]; // evenly spaced, but for the last: the final state
} myr_result;

// Call after every tick, on a result that began as zeros. The samples thin out as the match grows.
void myr_result_observe(myr_result *result, const myr_frame *frame);
// Fills in all but the names.
void myr_result_close(myr_result *result, const myr_frame *frame);

// With the last figures alone.
json_t *myr_result_to_json(const myr_result *result);

void myr_result_write(const myr_result *result, myr_writer *writer);
void myr_result_read(myr_result *result, myr_reader *reader);
