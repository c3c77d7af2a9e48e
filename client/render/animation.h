// A run of sprites shown one after another.
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

typedef enum { MYR_PLAY_FORWARD, MYR_PLAY_REVERSE, MYR_PLAY_PING_PONG } myr_play;

typedef struct {
    uint32_t frames;
    float seconds; // for once through, which with ping-pong is there and back
    myr_play play;
    bool loops;
} myr_animation;

#define MYR_ANIMATION_OVER (-1)

// The frame to show at that age, or MYR_ANIMATION_OVER.
int myr_animation_frame(const myr_animation *animation, float age);
