// Anything that can be pressed, and how people spell it: "Ctrl+A", "Scan:Q", "Mouse:Right", "Pad:RightX-".
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <SDL.h>

typedef enum {
    MYR_NO_DEVICE,
    MYR_KEY,   // by what is printed on it
    MYR_SCAN,  // by where it lies, whatever the layout
    MYR_MOUSE, // SDL's buttons, then the wheel
    MYR_PAD,   // SDL's controller buttons, then both halves of each axis
} myr_device;

enum { MYR_WHEEL_UP = SDL_BUTTON_X2 + 1, MYR_WHEEL_DOWN };
enum { MYR_CTRL = 1 << 0, MYR_SHIFT = 1 << 1, MYR_ALT = 1 << 2 };

#define MYR_ZOOM_PER_STEP 1.3F // of the wheel
#define MYR_PAD_AXIS(axis, positive) (SDL_CONTROLLER_BUTTON_MAX + 2 * (axis) + (positive))

typedef struct {
    myr_device device;
    int32_t code;
} myr_control;

typedef struct {
    myr_control control;
    uint8_t modifiers;
} myr_chord;

typedef struct {
    char text[64];
} myr_chord_text;

static inline bool myr_control_is(myr_control a, myr_control b) {
    return a.device == b.device && a.code == b.code;
}

// The left and right Ctrl, Shift and Alt are one control each.
myr_control myr_key_control(SDL_Keycode key);
// MYR_CTRL, MYR_SHIFT or MYR_ALT if the control is that key, otherwise 0.
uint8_t myr_control_modifier(myr_control control);

// In any letter case. False if the text names no control.
bool myr_chord_parse(myr_chord *chord, const char *text);
// As the settings file spells it.
myr_chord_text myr_chord_name(myr_chord chord);
// As the player sees it: a scan code by the letter that their layout has there.
myr_chord_text myr_chord_label(myr_chord chord);
