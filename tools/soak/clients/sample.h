// The truth about what one client should show at one tick.
#pragma once

#include "shared/stream/picture.h"
#include "shared/world/sight.h"

enum {
    MYR_BLOCK_PIXELS = 32,
    MYR_BLOCK_COLUMNS = MYR_BOT_SCREEN_WIDTH / MYR_BLOCK_PIXELS,
    MYR_BLOCK_ROWS = MYR_BOT_SCREEN_HEIGHT / MYR_BLOCK_PIXELS + 1,
};

typedef struct {
    myr_id id;
    myr_point at;
    myr_angle heading, aim;
    bool armed;
    int32_t health;
} myr_true_unit;

typedef struct {
    uint32_t tick;
    myr_view view;
    myr_true_unit *units; // those in view; NULL if no client could hold so many
    uint32_t count;
    float blocks[MYR_BLOCK_ROWS][MYR_BLOCK_COLUMNS]; // how many of them are on each part of the screen
} myr_truth_sample;

// `sight` must be up to date if the frame has fog and the client is a player.
myr_truth_sample *myr_truth_sample_take(const myr_frame *frame, const myr_sight *sight, int player,
                                        myr_view view);
void myr_truth_sample_free(myr_truth_sample *sample);
