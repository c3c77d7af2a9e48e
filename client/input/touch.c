#include "client/input/touch.h"

#include "client/input/control.h"

#include <math.h>

#define TAP_POINTS 12.0F

static float distance(SDL_FPoint a, SDL_FPoint b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static SDL_FPoint centre(const myr_touch *touch) {
    SDL_FPoint first = touch->fingers[0].at, last = touch->fingers[touch->finger_count - 1].at;
    return (SDL_FPoint){(first.x + last.x) / 2, (first.y + last.y) / 2};
}

static float spread(const myr_touch *touch) {
    return distance(touch->fingers[0].at, touch->fingers[touch->finger_count - 1].at);
}

static SDL_Event button(uint8_t which, bool down, SDL_FPoint at, uint32_t now_ms) {
    return (SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .timestamp = now_ms,
                                  .button = which,
                                  .state = down,
                                  .x = (int)at.x,
                                  .y = (int)at.y}};
}

// The centre jumps when a finger comes or goes, so the drag ends, and the next motion begins another.
static SDL_Event *end_drag(myr_touch *touch, uint32_t now_ms, SDL_Event *next) {
    if (touch->is_dragging) *next++ = button(SDL_BUTTON_MIDDLE, false, centre(touch), now_ms);
    touch->is_dragging = false;
    return next;
}

static SDL_Event *move(myr_touch *touch, int index, SDL_FPoint to, uint32_t now_ms, SDL_Event *next) {
    touch->is_tap &= distance(to, touch->began_at) <= TAP_POINTS;
    if (touch->is_tap) return next;
    if (!touch->is_dragging) *next++ = button(SDL_BUTTON_MIDDLE, true, centre(touch), now_ms);
    touch->is_dragging = true;
    float before = spread(touch);
    touch->fingers[index].at = to;
    SDL_FPoint at = centre(touch);
    *next++ = (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = (int)at.x, .y = (int)at.y}};
    if (before > 0 && spread(touch) > 0)
        *next++ = (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL,
                                        .preciseY = logf(spread(touch) / before) / logf(MYR_ZOOM_PER_STEP)}};
    return next;
}

static SDL_Event *lift(myr_touch *touch, int index, uint32_t now_ms, SDL_Event *next) {
    next = end_drag(touch, now_ms, next);
    touch->fingers[index] = touch->fingers[--touch->finger_count];
    if (!touch->is_tap) return next;
    *next++ = button(SDL_BUTTON_LEFT, true, touch->began_at, now_ms);
    *next++ = button(SDL_BUTTON_LEFT, false, touch->began_at, now_ms);
    return next;
}

int myr_touch_translate(myr_touch *touch, const SDL_TouchFingerEvent *finger, SDL_FPoint size,
                        SDL_Event events[MYR_MOST_TOUCH_EVENTS]) {
    SDL_FPoint at = {finger->x * size.x, finger->y * size.y};
    int index = 0;
    while (index < touch->finger_count && touch->fingers[index].id != finger->fingerId) index++;
    SDL_Event *next = events;
    if (index < touch->finger_count) {
        next = finger->type == SDL_FINGERUP ? lift(touch, index, finger->timestamp, next)
                                            : move(touch, index, at, finger->timestamp, next);
    } else if (finger->type == SDL_FINGERDOWN && index < MYR_TOUCH_FINGERS) {
        next = end_drag(touch, finger->timestamp, next);
        touch->fingers[index].id = finger->fingerId;
        touch->fingers[index].at = touch->began_at = at;
        touch->is_tap = ++touch->finger_count == 1;
    }
    return (int)(next - events);
}
