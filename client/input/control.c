#include "client/input/control.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "shared/base/error.h"

static const struct {
    const char *name;
    SDL_Keycode left, right;
    uint8_t bit;
} modifier_keys[] = {
    {"Ctrl", SDLK_LCTRL, SDLK_RCTRL, MYR_CTRL},
    {"Shift", SDLK_LSHIFT, SDLK_RSHIFT, MYR_SHIFT},
    {"Alt", SDLK_LALT, SDLK_RALT, MYR_ALT},
};

typedef struct {
    myr_control control;
    const char *name, *label;
} named_control;

static const named_control named_controls[] = {
    {{MYR_MOUSE, SDL_BUTTON_LEFT}, "Mouse:Left", "Left mouse"},
    {{MYR_MOUSE, SDL_BUTTON_MIDDLE}, "Mouse:Middle", "Middle mouse"},
    {{MYR_MOUSE, SDL_BUTTON_RIGHT}, "Mouse:Right", "Right mouse"},
    {{MYR_MOUSE, SDL_BUTTON_X1}, "Mouse:Back", "Mouse back"},
    {{MYR_MOUSE, SDL_BUTTON_X2}, "Mouse:Forward", "Mouse forward"},
    {{MYR_MOUSE, MYR_WHEEL_UP}, "Mouse:WheelUp", "Wheel up"},
    {{MYR_MOUSE, MYR_WHEEL_DOWN}, "Mouse:WheelDown", "Wheel down"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_A}, "Pad:A", "Pad A"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_B}, "Pad:B", "Pad B"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_X}, "Pad:X", "Pad X"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_Y}, "Pad:Y", "Pad Y"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_BACK}, "Pad:Back", "Pad Back"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_START}, "Pad:Start", "Pad Start"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_LEFTSTICK}, "Pad:LeftStick", "Left stick click"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_RIGHTSTICK}, "Pad:RightStick", "Right stick click"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_LEFTSHOULDER}, "Pad:LeftShoulder", "Left shoulder"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER}, "Pad:RightShoulder", "Right shoulder"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_DPAD_UP}, "Pad:Up", "D-pad up"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_DPAD_DOWN}, "Pad:Down", "D-pad down"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_DPAD_LEFT}, "Pad:Left", "D-pad left"},
    {{MYR_PAD, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}, "Pad:Right", "D-pad right"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_LEFTX, 0)}, "Pad:LeftX-", "Left stick left"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_LEFTX, 1)}, "Pad:LeftX+", "Left stick right"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_LEFTY, 0)}, "Pad:LeftY-", "Left stick up"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_LEFTY, 1)}, "Pad:LeftY+", "Left stick down"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_RIGHTX, 0)}, "Pad:RightX-", "Right stick left"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_RIGHTX, 1)}, "Pad:RightX+", "Right stick right"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_RIGHTY, 0)}, "Pad:RightY-", "Right stick up"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_RIGHTY, 1)}, "Pad:RightY+", "Right stick down"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1)}, "Pad:LeftTrigger", "Left trigger"},
    {{MYR_PAD, MYR_PAD_AXIS(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1)}, "Pad:RightTrigger", "Right trigger"},
    {{MYR_KEY, SDLK_LCTRL}, "Ctrl", "Ctrl"},
    {{MYR_KEY, SDLK_LSHIFT}, "Shift", "Shift"},
    {{MYR_KEY, SDLK_LALT}, "Alt", "Alt"},
    {{MYR_KEY, SDLK_LEFT}, "Left", "Left arrow"},
    {{MYR_KEY, SDLK_RIGHT}, "Right", "Right arrow"},
    {{MYR_KEY, SDLK_UP}, "Up", "Up arrow"},
    {{MYR_KEY, SDLK_DOWN}, "Down", "Down arrow"},
    {{MYR_KEY, SDLK_RETURN}, "Enter", "Enter"},
    {{MYR_KEY, SDLK_ESCAPE}, "Esc", "Esc"},
};

static const char scan_prefix[] = "Scan:";

myr_control myr_key_control(SDL_Keycode key) {
    for (size_t i = 0; i < MYR_COUNT_OF(modifier_keys); i++)
        if (key == modifier_keys[i].right) key = modifier_keys[i].left;
    return (myr_control){MYR_KEY, key};
}

uint8_t myr_control_modifier(myr_control control) {
    for (size_t i = 0; i < MYR_COUNT_OF(modifier_keys); i++)
        if (myr_control_is(control, (myr_control){MYR_KEY, modifier_keys[i].left}))
            return modifier_keys[i].bit;
    return 0;
}

// Takes one "Ctrl+" or the like off the front.
static uint8_t take_modifier(const char **text) {
    for (size_t i = 0; i < MYR_COUNT_OF(modifier_keys); i++) {
        size_t length = strlen(modifier_keys[i].name);
        if (strncasecmp(*text, modifier_keys[i].name, length) == 0 && (*text)[length] == '+') {
            *text += length + 1;
            return modifier_keys[i].bit;
        }
    }
    return 0;
}

static myr_control parse_control(const char *text) {
    for (size_t i = 0; i < MYR_COUNT_OF(named_controls); i++)
        if (strcasecmp(text, named_controls[i].name) == 0) return named_controls[i].control;
    if (strncasecmp(text, scan_prefix, strlen(scan_prefix)) == 0)
        return (myr_control){MYR_SCAN, (int32_t)SDL_GetScancodeFromName(text + strlen(scan_prefix))};
    return myr_key_control(SDL_GetKeyFromName(text));
}

bool myr_chord_parse(myr_chord *chord, const char *text) {
    *chord = (myr_chord){0};
    for (uint8_t modifier; (modifier = take_modifier(&text));) chord->modifiers |= modifier;
    chord->control = parse_control(text);
    return chord->control.device == MYR_PAD || chord->control.code != 0;
}

static const named_control *find_named(myr_control control) {
    for (size_t i = 0; i < MYR_COUNT_OF(named_controls); i++)
        if (myr_control_is(control, named_controls[i].control)) return &named_controls[i];
    return NULL;
}

static myr_chord_text spell(uint8_t modifiers, const char *prefix, const char *name) {
    myr_chord_text spelt;
    snprintf(spelt.text, sizeof spelt.text, "%s%s%s%s%s", modifiers & MYR_CTRL ? "Ctrl+" : "",
             modifiers & MYR_SHIFT ? "Shift+" : "", modifiers & MYR_ALT ? "Alt+" : "", prefix, name);
    return spelt;
}

myr_chord_text myr_chord_name(myr_chord chord) {
    const named_control *named = find_named(chord.control);
    if (named) return spell(chord.modifiers, "", named->name);
    if (chord.control.device == MYR_SCAN)
        return spell(chord.modifiers, scan_prefix, SDL_GetScancodeName((SDL_Scancode)chord.control.code));
    return spell(chord.modifiers, "",
                 chord.control.device == MYR_KEY ? SDL_GetKeyName(chord.control.code) : "");
}

myr_chord_text myr_chord_label(myr_chord chord) {
    if (chord.control.device == MYR_SCAN) {
        SDL_Keycode key = SDL_GetKeyFromScancode((SDL_Scancode)chord.control.code);
        if (key != SDLK_UNKNOWN) chord.control = myr_key_control(key);
    }
    const named_control *named = find_named(chord.control);
    return named ? spell(chord.modifiers, "", named->label) : myr_chord_name(chord);
}
