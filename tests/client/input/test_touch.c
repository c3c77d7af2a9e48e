#include "client/input/control.h"
#include "client/input/touch.h"

#include <criterion/criterion.h>
#include <math.h>

static myr_touch touch;
static SDL_Event events[MYR_MOST_TOUCH_EVENTS];

// In points, on a screen of 1,024 a side.
static int finger(uint32_t type, SDL_FingerID id, float x, float y) {
    SDL_TouchFingerEvent event = {.type = type, .fingerId = id, .x = x / 1024, .y = y / 1024};
    return myr_touch_translate(&touch, &event, (SDL_FPoint){1024, 1024}, events);
}

static bool is_button(int index, uint32_t type, uint8_t button, int x) {
    return events[index].type == type && events[index].button.button == button && events[index].button.x == x;
}

Test(touch, a_tap_clicks_where_it_began_even_if_it_trembles) {
    cr_assert(!finger(SDL_FINGERDOWN, 1, 100, 200) && !finger(SDL_FINGERMOTION, 1, 104, 203));
    cr_assert_eq(finger(SDL_FINGERUP, 1, 104, 203), 2);
    cr_assert(is_button(0, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 100) &&
              is_button(1, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, 100));
}

Test(touch, a_drag_holds_the_middle_button_from_where_it_began) {
    finger(SDL_FINGERDOWN, 1, 100, 200);
    cr_assert_eq(finger(SDL_FINGERMOTION, 1, 150, 200), 2);
    cr_assert(is_button(0, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_MIDDLE, 100) && events[1].motion.x == 150);
    cr_assert(finger(SDL_FINGERUP, 1, 150, 200) == 1 &&
              is_button(0, SDL_MOUSEBUTTONUP, SDL_BUTTON_MIDDLE, 150));
}

Test(touch, a_pinch_zooms_as_far_as_the_fingers_part_and_never_clicks) {
    finger(SDL_FINGERDOWN, 1, 100, 200);
    finger(SDL_FINGERDOWN, 2, 200, 200);
    cr_assert(!finger(SDL_FINGERDOWN, 3, 500, 500) && !finger(SDL_FINGERMOTION, 3, 600, 600));
    cr_assert_eq(finger(SDL_FINGERMOTION, 2, 300, 200), 3);
    cr_assert_eq(events[1].motion.x, 200);
    cr_assert_float_eq(powf(MYR_ZOOM_PER_STEP, events[2].wheel.preciseY), 2, 0.001);
    cr_assert(finger(SDL_FINGERUP, 1, 100, 200) == 1 &&
              is_button(0, SDL_MOUSEBUTTONUP, SDL_BUTTON_MIDDLE, 200));
    cr_assert(!finger(SDL_FINGERUP, 2, 300, 200) && !touch.finger_count);
}
