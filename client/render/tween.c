#include "client/render/tween.h"

#include "client/render/geometry.h"

float myr_ease(myr_easing easing, float share) {
    float done = myr_ramp(share, 0, 1), left = 1 - done;
    switch (easing) {
    case MYR_EASE_LINEAR: break;
    case MYR_EASE_IN: return done * done * done;
    case MYR_EASE_OUT: return 1 - left * left * left;
    case MYR_EASE_IN_OUT: return done * done * (3 - 2 * done);
    case MYR_EASE_KICK: return left * left;
    }
    return done;
}

bool myr_tween_is_done(const myr_tween *tween, double now) {
    return tween->seconds <= 0 || now >= tween->start + tween->seconds;
}

float myr_tween_value(const myr_tween *tween, double now) {
    if (myr_tween_is_done(tween, now)) return tween->easing == MYR_EASE_KICK ? tween->from : tween->to;
    return myr_lerp(tween->from, tween->to,
                    myr_ease(tween->easing, (float)(now - tween->start) / tween->seconds));
}

void myr_tween_to(myr_tween *tween, float to, float seconds, myr_easing easing, double now) {
    if (tween->to != to) *tween = (myr_tween){myr_tween_value(tween, now), to, seconds, easing, now};
}
