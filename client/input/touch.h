// Fingers on a screen, as the mouse: a tap clicks, a drag moves the camera as the middle button does, and a
// pinch turns the wheel.
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum { MYR_TOUCH_FINGERS = 2, MYR_MOST_TOUCH_EVENTS = 3 };

// Zeroed, no finger is down.
typedef struct {
    struct {
        SDL_FingerID id;
        SDL_FPoint at;
    } fingers[MYR_TOUCH_FINGERS];
    int finger_count;
    SDL_FPoint began_at;
    bool is_tap, is_dragging;
} myr_touch;

// `size` is the window's, in the points that mouse events use. Returns how many events it has written.
int myr_touch_translate(myr_touch *touch, const SDL_TouchFingerEvent *finger, SDL_FPoint size,
                        SDL_Event events[MYR_MOST_TOUCH_EVENTS]);
