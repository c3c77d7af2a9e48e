#include "client/input/text_input.h"

#include "client/input/control.h"

static bool may_open_a_field(const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN) return event->type == SDL_MOUSEBUTTONDOWN;
    SDL_Keycode key = event->key.keysym.sym;
    return (key < ' ' || key & SDLK_SCANCODE_MASK) && !myr_control_modifier(myr_key_control(key));
}

// SDL calls this as it queues each event. Waiting for the next frame would lose a fast typist's first
// letters.
static int watch(void *unused, SDL_Event *event) {
    (void)unused;
    if (may_open_a_field(event)) myr_text_input_follow(true);
    return 0;
}

void myr_text_input_start(void) {
    SDL_AddEventWatch(watch, NULL);
}

void myr_text_input_stop(void) {
    SDL_DelEventWatch(watch, NULL);
}

void myr_text_input_follow(bool is_editing) {
    if (is_editing != (bool)SDL_IsTextInputActive()) (is_editing ? SDL_StartTextInput : SDL_StopTextInput)();
}
