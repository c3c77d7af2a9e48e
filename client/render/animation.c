#include "client/render/animation.h"

#include "shared/base/fixed.h"

int myr_animation_frame(const myr_animation *animation, float age) {
    if (!animation->loops && age >= animation->seconds) return MYR_ANIMATION_OVER;
    int last = (int)animation->frames - 1;
    // Ping-pong shows neither end twice in a row.
    int steps = animation->play == MYR_PLAY_PING_PONG ? MYR_MAX(2 * last, 1) : last + 1;
    int step = (int)(MYR_MAX(age, 0) / animation->seconds * (float)steps) % steps;
    if (animation->play == MYR_PLAY_REVERSE) return last - step;
    return step <= last ? step : steps - step;
}
