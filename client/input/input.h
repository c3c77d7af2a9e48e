// One table of what is held, fed by SDL's events, for keys, scan codes, the mouse and gamepads.
//
// Scenes are updated once for each press, release or piece of text, with the pointer where it was then, and
// once more for the frame. So a low frame rate neither loses a short press nor changes the order of two.
#pragma once

#include "client/input/binds.h"

#define MYR_INPUT_ROWS 64

// MYR_DRAG: the pointer has moved while something is held. A drawn line needs each such step, however slow
// the frames are.
typedef enum {
    MYR_NO_EVENT,
    MYR_PRESS,
    MYR_KEY_REPEAT,
    MYR_RELEASE,
    MYR_TEXT,
    MYR_DRAG
} myr_input_event_type;

typedef struct {
    myr_input_event_type type;
    myr_control control;
    myr_action action; // a release has the action of its press, whatever the modifiers are by then
    myr_action
        by_place; // of a press: what the key is by its place, if the layout has put a default letter there
    bool doubled; // the second press of a double click or tap
    float wheel_steps;
    char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
} myr_input_event;

typedef struct {
    myr_control control;
    SDL_Scancode scancode; // tells the two Shift keys apart, so that letting go of one leaves Shift held
    myr_action action;
    float amount; // below 1 for a stick or trigger
    bool fresh;   // pressed during this frame
    bool released;
} myr_input_row;

typedef struct {
    const myr_binds *binds;
    myr_input_event event;
    myr_input_row rows[MYR_INPUT_ROWS];
    uint32_t row_count;

    float x, y;             // the pointer, in pixels
    float width, height;    // the window, in pixels
    float pixels_per_point; // above 1 on a dense display
    bool pointer_inside, unfocused;
    bool on_pad; // a gamepad was used last, and its left stick moves the pointer

    bool mute_text; // the last key asked for an action, so the letter that it types is not wanted
    struct {
        myr_control control;
        uint32_t at_ms;
        float x, y;
    } last_press;
} myr_input;

void myr_input_init(myr_input *input, const myr_binds *binds);
void myr_input_resize(myr_input *input, float width_px, float height_px, float pixels_per_point);
// True if `input->event` now holds something for the scenes.
bool myr_input_feed(myr_input *input, const SDL_Event *event);
// After a frame's events: clears `event`, and moves a gamepad's pointer.
void myr_input_begin_frame(myr_input *input, float seconds);
void myr_input_end_frame(myr_input *input);

uint8_t myr_input_modifiers(const myr_input *input);
// From 0 to 1. A press that began and ended within this frame still counts.
float myr_input_amount(const myr_input *input, myr_action action);
bool myr_input_held(const myr_input *input, myr_action action);
// True if the event is a press for this action, which is then used up. Where a key has two, the first to ask
// gets it.
bool myr_input_take(myr_input *input, myr_action action);
// Likewise for a key by its code, repeats included, for editing text.
bool myr_input_take_key(myr_input *input, SDL_Keycode key);
bool myr_input_released(const myr_input *input, myr_action action);
// Hides the event from whoever would look at it next.
void myr_input_consume(myr_input *input);
