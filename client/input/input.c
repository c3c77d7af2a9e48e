#include "client/input/input.h"

#include <math.h>
#include <string.h>

#include "shared/base/fixed.h"

#define DOUBLE_PRESS_MS 400
#define DOUBLE_CLICK_POINTS 6.0F
#define FIRST_NON_LATIN_LETTER 0x370
#define STICK_DEAD_ZONE 0.2F
#define POINTER_SCREENS_PER_SECOND 1.2F // in heights, with the stick fully over

void myr_input_init(myr_input *input, const myr_binds *binds) {
    *input = (myr_input){.binds = binds, .pixels_per_point = 1};
}

void myr_input_resize(myr_input *input, float width_px, float height_px, float pixels_per_point) {
    input->width = width_px;
    input->height = height_px;
    input->pixels_per_point = pixels_per_point;
}

uint8_t myr_input_modifiers(const myr_input *input) {
    uint8_t modifiers = 0;
    for (uint32_t i = 0; i < input->row_count; i++)
        if (!input->rows[i].released) modifiers |= myr_control_modifier(input->rows[i].control);
    return modifiers;
}

typedef struct {
    myr_action action;
    myr_chord chord;
} bind;

// The chord that needs most of the held modifiers wins, so Ctrl+A is not also A, while Shift+A is.
static bind find_bind(const myr_input *input, myr_control control) {
    uint8_t held = myr_input_modifiers(input);
    bind best = {0};
    for (myr_action action = 0; action < MYR_ACTION_COUNT; action++) {
        for (uint32_t i = 0; i < myr_binds_count(input->binds, action); i++) {
            myr_chord chord = input->binds->chords[action][i];
            if (myr_control_is(chord.control, control) && !(chord.modifiers & ~held) &&
                (!best.action ||
                 __builtin_popcount(chord.modifiers) > __builtin_popcount(best.chord.modifiers)))
                best = (bind){action, chord};
        }
    }
    return best;
}

// A key may be bound by its letter and by its place. A letter that the player chose wins. One that merely
// lies there on their layout, as A does on a build slot of AZERTY, shares the key.
static myr_input_event press_of(const myr_input *input, myr_control control, SDL_Scancode scancode) {
    bind by_name = find_bind(input, control),
         by_place = find_bind(input, (myr_control){MYR_SCAN, (int32_t)scancode});
    myr_input_event event = {.type = MYR_PRESS, .control = control, .action = by_name.action};
    int lead = __builtin_popcount(by_place.chord.modifiers) - __builtin_popcount(by_name.chord.modifiers);
    if (!by_name.action || lead > 0)
        event.action = by_place.action;
    else if (!lead && by_place.action && myr_binds_is_default(by_name.action, by_name.chord))
        event.by_place = by_place.action;
    return event;
}

static myr_input_row *find_held(myr_input *input, myr_control control, SDL_Scancode scancode) {
    for (uint32_t i = 0; i < input->row_count; i++) {
        myr_input_row *row = &input->rows[i];
        bool same = scancode ? row->scancode == scancode : myr_control_is(row->control, control);
        if (same && !row->released) return row;
    }
    return NULL;
}

static void drop_released_rows(myr_input *input) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < input->row_count; i++)
        if (!input->rows[i].released) input->rows[kept++] = input->rows[i];
    input->row_count = kept;
}

static bool is_doubled(myr_input *input, myr_control control, uint32_t now_ms) {
    float moved = hypotf(input->x - input->last_press.x, input->y - input->last_press.y);
    bool doubled = myr_control_is(control, input->last_press.control) &&
                   now_ms - input->last_press.at_ms <= DOUBLE_PRESS_MS &&
                   (control.device == MYR_KEY || moved <= DOUBLE_CLICK_POINTS * input->pixels_per_point);
    input->last_press.control = doubled ? (myr_control){0} : control;
    input->last_press.at_ms = now_ms;
    input->last_press.x = input->x;
    input->last_press.y = input->y;
    return doubled;
}

static void press(myr_input *input, myr_control control, SDL_Scancode scancode, uint32_t now_ms) {
    if (find_held(input, control, scancode)) return;
    if (input->row_count == MYR_INPUT_ROWS) drop_released_rows(input);
    if (input->row_count == MYR_INPUT_ROWS) return;
    input->event = press_of(input, control, scancode);
    input->event.doubled = is_doubled(input, control, now_ms);
    input->rows[input->row_count++] = (myr_input_row){
        .control = control, .scancode = scancode, .action = input->event.action, .amount = 1, .fresh = true};
    input->on_pad = control.device == MYR_PAD;
    input->mute_text = false;
}

static void release(myr_input *input, myr_control control, SDL_Scancode scancode) {
    myr_input_row *row = find_held(input, control, scancode);
    if (!row) return;
    row->released = true;
    input->mute_text = false;
    input->event = (myr_input_event){.type = MYR_RELEASE, .control = row->control, .action = row->action};
}

static void feed_key(myr_input *input, const SDL_KeyboardEvent *key) {
    // A layout without Latin letters could press none of the binds that name one.
    SDL_Scancode place = key->keysym.scancode;
    bool foreign = key->keysym.sym >= FIRST_NON_LATIN_LETTER && !(key->keysym.sym & SDLK_SCANCODE_MASK) &&
                   place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z;
    myr_control control =
        myr_key_control(foreign ? SDLK_a + (SDL_Keycode)(place - SDL_SCANCODE_A) : key->keysym.sym);
    if (key->state == SDL_RELEASED)
        release(input, control, key->keysym.scancode);
    else if (key->repeat)
        input->event = (myr_input_event){.type = MYR_KEY_REPEAT, .control = control};
    else
        press(input, control, key->keysym.scancode, key->timestamp);
}

static void feed_button(myr_input *input, myr_control control, bool down, uint32_t now_ms) {
    if (down)
        press(input, control, SDL_SCANCODE_UNKNOWN, now_ms);
    else
        release(input, control, SDL_SCANCODE_UNKNOWN);
}

static void place_pointer(myr_input *input, int x, int y) {
    input->x = (float)x * input->pixels_per_point;
    input->y = (float)y * input->pixels_per_point;
    input->pointer_inside = true;
    input->on_pad = false;
}

// A turn of the wheel is a press that is never held.
static void feed_wheel(myr_input *input, const SDL_MouseWheelEvent *wheel) {
    float steps = wheel->preciseY != 0 ? wheel->preciseY : (float)wheel->y;
    if (steps == 0) return;
    myr_control control = {MYR_MOUSE, steps > 0 ? MYR_WHEEL_UP : MYR_WHEEL_DOWN};
    input->event = press_of(input, control, SDL_SCANCODE_UNKNOWN);
    input->event.wheel_steps = fabsf(steps);
}

static void feed_axis(myr_input *input, const SDL_ControllerAxisEvent *axis) {
    float amount =
        (fabsf((float)axis->value) / SDL_JOYSTICK_AXIS_MAX - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE);
    myr_control pushed = {MYR_PAD, MYR_PAD_AXIS(axis->axis, axis->value > 0)};
    myr_control opposite = {MYR_PAD, MYR_PAD_AXIS(axis->axis, axis->value <= 0)};
    feed_button(input, opposite, false, axis->timestamp);
    feed_button(input, pushed, amount > 0, axis->timestamp);
    myr_input_row *row = find_held(input, pushed, SDL_SCANCODE_UNKNOWN);
    if (row) row->amount = fminf(amount, 1);
}

static void feed_window(myr_input *input, const SDL_WindowEvent *window) {
    if (window->event == SDL_WINDOWEVENT_LEAVE) input->pointer_inside = false;
    if (window->event == SDL_WINDOWEVENT_FOCUS_GAINED) input->unfocused = false;
    if (window->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        input->unfocused = true;
        input->row_count = 0;
    }
}

static void forget_pad(myr_input *input) {
    for (uint32_t i = 0; i < input->row_count; i++)
        if (input->rows[i].control.device == MYR_PAD) input->rows[i].released = true;
}

bool myr_input_feed(myr_input *input, const SDL_Event *event) {
    myr_input_consume(input);
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: feed_key(input, &event->key); break;
    case SDL_TEXTINPUT:
        if (input->mute_text) break;
        input->event.type = MYR_TEXT;
        memcpy(input->event.text, event->text.text, sizeof input->event.text);
        break;
    case SDL_MOUSEMOTION:
        place_pointer(input, event->motion.x, event->motion.y);
        if (input->row_count) input->event.type = MYR_DRAG;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        place_pointer(input, event->button.x, event->button.y);
        if (event->button.button <= SDL_BUTTON_X2)
            feed_button(input, (myr_control){MYR_MOUSE, event->button.button}, event->button.state,
                        event->button.timestamp);
        break;
    case SDL_MOUSEWHEEL: feed_wheel(input, &event->wheel); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        feed_button(input, (myr_control){MYR_PAD, event->cbutton.button}, event->cbutton.state,
                    event->cbutton.timestamp);
        break;
    case SDL_CONTROLLERAXISMOTION: feed_axis(input, &event->caxis); break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        forget_pad(input);
        break;
    case SDL_WINDOWEVENT: feed_window(input, &event->window); break;
    default: break;
    }
    return input->event.type != MYR_NO_EVENT;
}

// Squared, so that a small push aims finely.
static float stick_push(myr_input *input, SDL_GameControllerAxis axis) {
    for (int positive = 0; positive <= 1; positive++) {
        const myr_input_row *row =
            find_held(input, (myr_control){MYR_PAD, MYR_PAD_AXIS(axis, positive)}, SDL_SCANCODE_UNKNOWN);
        if (row) return row->amount * (positive ? row->amount : -row->amount);
    }
    return 0;
}

void myr_input_begin_frame(myr_input *input, float seconds) {
    myr_input_consume(input);
    if (!input->on_pad) return;
    if (!input->pointer_inside) {
        input->x = input->width / 2;
        input->y = input->height / 2;
        input->pointer_inside = true;
    }
    float reach = POINTER_SCREENS_PER_SECOND * input->height * seconds;
    float x = input->x + reach * stick_push(input, SDL_CONTROLLER_AXIS_LEFTX);
    float y = input->y + reach * stick_push(input, SDL_CONTROLLER_AXIS_LEFTY);
    input->x = MYR_CLAMP(x, 0, input->width - 1);
    input->y = MYR_CLAMP(y, 0, input->height - 1);
}

void myr_input_end_frame(myr_input *input) {
    drop_released_rows(input);
    for (uint32_t i = 0; i < input->row_count; i++) input->rows[i].fresh = false;
}

float myr_input_amount(const myr_input *input, myr_action action) {
    float amount = 0;
    for (uint32_t i = 0; i < input->row_count; i++) {
        const myr_input_row *row = &input->rows[i];
        if (row->action == action && (row->fresh || !row->released)) amount = fmaxf(amount, row->amount);
    }
    return amount;
}

bool myr_input_held(const myr_input *input, myr_action action) {
    for (uint32_t i = 0; i < input->row_count; i++)
        if (input->rows[i].action == action && !input->rows[i].released) return true;
    return false;
}

bool myr_input_take(myr_input *input, myr_action action) {
    if (input->event.type != MYR_PRESS || !action ||
        (input->event.action != action && input->event.by_place != action))
        return false;
    input->mute_text = true;
    myr_input_consume(input);
    return true;
}

bool myr_input_take_key(myr_input *input, SDL_Keycode key) {
    if (input->event.type != MYR_PRESS && input->event.type != MYR_KEY_REPEAT) return false;
    if (!myr_control_is(input->event.control, myr_key_control(key))) return false;
    myr_input_consume(input);
    return true;
}

bool myr_input_released(const myr_input *input, myr_action action) {
    return input->event.type == MYR_RELEASE && input->event.action == action;
}

void myr_input_consume(myr_input *input) {
    input->event.type = MYR_NO_EVENT;
}
