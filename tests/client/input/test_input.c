#include "client/input/input.h"

#include <criterion/criterion.h>

#include "shared/base/random.h"
#include "tests/client/input/events.h"

static myr_binds binds;
static myr_input input;

static void set_up(void) {
    myr_binds_reset(&binds);
    myr_input_init(&input, &binds);
    myr_input_resize(&input, 1280, 720, 1);
}

TestSuite(input, .init = set_up);

static myr_action feed(SDL_Event event) {
    return myr_input_feed(&input, &event) ? input.event.action : MYR_NO_ACTION;
}

static myr_action tap(SDL_Keycode key, SDL_Scancode scancode) {
    myr_action action = feed(key_event(key, scancode, true));
    feed(key_event(key, scancode, false));
    return action;
}

Test(input, a_press_within_one_frame_counts_for_that_frame) {
    tap(SDLK_LEFT, SDL_SCANCODE_LEFT);
    cr_assert_eq(myr_input_amount(&input, MYR_DO_PAN_LEFT), 1);
    myr_input_end_frame(&input);
    cr_assert_eq(myr_input_amount(&input, MYR_DO_PAN_LEFT), 0);
}

Test(input, the_chord_with_most_modifiers_wins) {
    cr_assert_eq(tap(SDLK_a, SDL_SCANCODE_A), MYR_DO_ATTACK_MOVE);
    feed(KEY(LSHIFT, true));
    cr_assert_eq(tap(SDLK_a, SDL_SCANCODE_A), MYR_DO_ATTACK_MOVE);
    feed(KEY(RCTRL, true));
    cr_assert_eq(tap(SDLK_a, SDL_SCANCODE_A), MYR_DO_SELECT_ARMY);
    cr_assert_eq(tap(SDLK_3, SDL_SCANCODE_3), MYR_DO_SET_GROUP + 3);
}

Test(input, either_shift_key_holds_shift) {
    feed(KEY(LSHIFT, true));
    feed(KEY(RSHIFT, true));
    feed(KEY(LSHIFT, false));
    cr_assert(myr_input_held(&input, MYR_DO_QUEUE));
    cr_assert_eq(myr_input_modifiers(&input), MYR_SHIFT);
    feed(KEY(RSHIFT, false));
    cr_assert_not(myr_input_held(&input, MYR_DO_QUEUE));
}

Test(input, groups_and_slots_keep_their_places_on_a_french_keyboard) {
    cr_assert_eq(tap(SDLK_AMPERSAND, SDL_SCANCODE_1), MYR_DO_GROUP + 1);
    cr_assert_eq(tap(SDLK_z, SDL_SCANCODE_W), MYR_DO_SLOT + 1);
}

static bool is_taken_for(myr_action action, SDL_Keycode key, SDL_Scancode scancode) {
    feed(key_event(key, scancode, true));
    bool is_taken = myr_input_take(&input, action);
    feed(key_event(key, scancode, false));
    return is_taken;
}

Test(input, a_slot_shares_its_key_with_a_default_letter_but_not_with_a_chosen_one) {
    cr_assert(is_taken_for(MYR_DO_SLOT, SDLK_a, SDL_SCANCODE_Q) &&
              is_taken_for(MYR_DO_ATTACK_MOVE, SDLK_a, SDL_SCANCODE_Q));
    cr_assert(is_taken_for(MYR_DO_SLOT + 3, SDLK_p, SDL_SCANCODE_R), "as on Dvorak");
    myr_binds_add(&binds, MYR_DO_PAN_UP, (myr_chord){myr_key_control(SDLK_w), 0});
    cr_assert(!is_taken_for(MYR_DO_SLOT + 1, SDLK_w, SDL_SCANCODE_W) &&
              is_taken_for(MYR_DO_PAN_UP, SDLK_w, SDL_SCANCODE_W));
}

Test(input, letters_keep_their_places_on_a_russian_keyboard) {
    cr_assert_eq(tap(0x44b, SDL_SCANCODE_S), MYR_DO_STOP);
}

Test(input, a_release_has_the_action_of_its_press) {
    feed(KEY(LCTRL, true));
    feed(key_event(SDLK_a, SDL_SCANCODE_A, true));
    feed(KEY(LCTRL, false));
    feed(key_event(SDLK_a, SDL_SCANCODE_A, false));
    cr_assert(myr_input_released(&input, MYR_DO_SELECT_ARMY));
}

Test(input, losing_focus_lets_go_of_everything) {
    feed(KEY(RIGHT, true));
    feed(window_event(SDL_WINDOWEVENT_FOCUS_LOST));
    cr_assert_eq(myr_input_amount(&input, MYR_DO_PAN_RIGHT), 0);
}

Test(input, clicks_are_in_pixels_on_a_dense_display) {
    myr_input_resize(&input, 2560, 1440, 2);
    feed(mouse_event(SDL_BUTTON_LEFT, 100, 50, true));
    cr_assert(input.x == 200 && input.y == 100);
}

static bool is_double_click(int x, uint32_t at_ms) {
    SDL_Event press = mouse_event(SDL_BUTTON_LEFT, x, 10, true);
    press.button.timestamp = at_ms;
    feed(press);
    bool doubled = input.event.doubled;
    feed(mouse_event(SDL_BUTTON_LEFT, x, 10, false));
    return doubled;
}

Test(input, a_double_click_is_quick_and_in_one_place) {
    cr_assert_not(is_double_click(10, 1000));
    cr_assert(is_double_click(12, 1200));
    cr_assert_not(is_double_click(12, 1300), "a third click begins anew");
    cr_assert_not(is_double_click(60, 1400));
    cr_assert_not(is_double_click(60, 2400));
}

Test(input, a_key_that_asks_for_an_action_types_nothing) {
    SDL_Event typed = text_event("`");
    feed(key_event(SDLK_BACKQUOTE, SDL_SCANCODE_GRAVE, true));
    cr_assert(myr_input_take(&input, MYR_DO_CONSOLE));
    cr_assert_not(myr_input_feed(&input, &typed));
    feed(key_event(SDLK_x, SDL_SCANCODE_X, true));
    cr_assert(myr_input_feed(&input, &typed));
}

Test(input, sticks_have_a_dead_zone_and_keep_the_pointer_on_screen) {
    feed(axis_event(SDL_CONTROLLER_AXIS_RIGHTX, 3000));
    cr_assert_eq(myr_input_amount(&input, MYR_DO_PAN_RIGHT), 0);
    feed(axis_event(SDL_CONTROLLER_AXIS_RIGHTX, 19660));
    cr_assert_float_eq(myr_input_amount(&input, MYR_DO_PAN_RIGHT), 0.5, 0.01);
    feed(axis_event(SDL_CONTROLLER_AXIS_RIGHTX, -32768));
    cr_assert(!myr_input_held(&input, MYR_DO_PAN_RIGHT) && myr_input_amount(&input, MYR_DO_PAN_LEFT) == 1);
    feed(axis_event(SDL_CONTROLLER_AXIS_LEFTX, 32767));
    myr_input_begin_frame(&input, 10);
    cr_assert(input.x == 1279 && input.y == 360);
}

Test(input, any_mashing_of_keys_ends_with_nothing_held) {
    myr_rng rng = {7};
    for (int i = 0; i < 5000; i++) {
        SDL_Scancode scancode = (SDL_Scancode)(1 + myr_rng_below(&rng, 200));
        feed(key_event(SDL_SCANCODE_TO_KEYCODE(scancode), scancode, myr_rng_below(&rng, 3) > 0));
        if (!myr_rng_below(&rng, 300)) myr_input_end_frame(&input);
    }
    for (int scancode = 1; scancode <= 200; scancode++)
        feed(key_event(SDL_SCANCODE_TO_KEYCODE(scancode), (SDL_Scancode)scancode, false));
    myr_input_end_frame(&input);
    cr_assert_eq(input.row_count, 0);
}

Test(input, no_default_chord_serves_two_actions_and_each_reads_back) {
    for (myr_action action = MYR_NO_ACTION + 1; action < MYR_ACTION_COUNT; action++) {
        cr_assert_eq(myr_action_from_name(myr_action_name(action)), action);
        cr_assert_gt(myr_binds_count(&binds, action), 0);
        while (myr_binds_count(&binds, action)) {
            myr_chord_text name = myr_chord_name(binds.chords[action][0]);
            myr_chord chord;
            cr_assert(myr_chord_parse(&chord, name.text), "%s", name.text);
            cr_assert_eq(myr_binds_remove(&binds, chord), action, "%s", name.text);
            cr_assert_eq(myr_binds_remove(&binds, chord), MYR_NO_ACTION, "%s", name.text);
        }
    }
}
