// SDL events as a keyboard, a mouse and a gamepad would send them.
#pragma once

#include <SDL.h>

static inline SDL_Event key_event(SDL_Keycode key, SDL_Scancode scancode, SDL_bool down) {
    return (SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down ? SDL_PRESSED : SDL_RELEASED,
                               .keysym = {.sym = key, .scancode = scancode}}};
}

static inline SDL_Event mouse_event(Uint8 button, int x, int y, SDL_bool down) {
    return (SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .state = down ? SDL_PRESSED : SDL_RELEASED,
                                  .button = button,
                                  .x = x,
                                  .y = y}};
}

static inline SDL_Event motion_event(int x, int y) {
    return (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}};
}

static inline SDL_Event wheel_event(int steps) {
    return (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = steps}};
}

static inline SDL_Event axis_event(SDL_GameControllerAxis axis, Sint16 value) {
    return (SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = (Uint8)axis, .value = value}};
}

static inline SDL_Event text_event(const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    return event;
}

static inline SDL_Event window_event(SDL_WindowEventID what) {
    return (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = (Uint8)what}};
}

#define KEY(name, down) key_event(SDLK_##name, SDL_SCANCODE_##name, down)
