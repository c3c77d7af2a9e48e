// A number that moves to a goal over time. It is a function of the clock, so it needs no updating.
#pragma once

#include <stdbool.h>

typedef enum {
    MYR_EASE_LINEAR,
    MYR_EASE_IN,
    MYR_EASE_OUT,
    MYR_EASE_IN_OUT,
    MYR_EASE_KICK, // jumps to the goal and slides back to the start, as a barrel recoils
} myr_easing;

// All zero is at rest at 0.
typedef struct {
    float from, to, seconds;
    myr_easing easing;
    double start;
} myr_tween;

// `share` is clamped to [0, 1].
float myr_ease(myr_easing easing, float share);
float myr_tween_value(const myr_tween *tween, double now);
bool myr_tween_is_done(const myr_tween *tween, double now);
// Sets out from wherever it is now. Does nothing if `to` is its goal already.
void myr_tween_to(myr_tween *tween, float to, float seconds, myr_easing easing, double now);
