#include "client/input/binds.h"

#include <string.h>

#include "client/input/platform.h"
#include "shared/base/text.h"

// Panel slots and groups go by scan code, so that they keep their place on any keyboard layout.
#define SLOT(number, key)                                                                                    \
    [MYR_DO_SLOT + (number)-1] = {"slot-" #number, "Build panel slot " #number, {"Scan:" key}}
#define GROUP(digit, ...)                                                                                    \
    [MYR_DO_GROUP + (digit)] = {"group-" #digit, "Select group " #digit, {"Scan:" #digit, __VA_ARGS__}},     \
                    [MYR_DO_SET_GROUP +                                                                      \
                        (digit)] = {"set-group-" #digit, "Make group " #digit, {"Ctrl+Scan:" #digit}}
#define BOOKMARK(number)                                                                                     \
    [MYR_DO_BOOKMARK + (number)-1] = {"bookmark-" #number, "Go to bookmark " #number, {"Shift+F" #number}},  \
                       [MYR_DO_SET_BOOKMARK + (number)-1] = {                                                \
                           "set-bookmark-" #number, "Set bookmark " #number, {"Ctrl+F" #number}}

static const struct {
    const char *name, *title, *defaults[MYR_MAX_BINDS_PER_ACTION];
} actions[MYR_ACTION_COUNT] = {
    [MYR_NO_ACTION] = {"", "", {NULL}},
    [MYR_DO_SELECT] = {"select", "Select, or drag a box", {"Mouse:Left", "Pad:A"}},
    [MYR_DO_QUEUE] = {"queue", "Hold to add or queue", {"Shift", "Pad:LeftShoulder"}},
    [MYR_DO_SELECT_ARMY] = {"select-army", "Select the whole army", {"Ctrl+A", "Pad:Up"}},
    [MYR_DO_SELECT_IDLE_BUILDERS] = {"select-idle-builders",
                                     "Select idle builders",
                                     {"B", "Ctrl+B", "Pad:Left"}},
    [MYR_DO_SELECT_FACTORIES] = {"select-factories", "Select all factories", {"Ctrl+F", "Pad:Right"}},
    [MYR_DO_SELECT_IDLE_ARMY] = {"select-idle-army", "Select the idle army", {"Ctrl+D"}},
    [MYR_DO_SPLIT] = {"split", "Keep the half near the pointer", {"Scan:/"}},
    [MYR_DO_CANCEL] = {"cancel", "Cancel, deselect, back", {"Esc", "Pad:B"}},

    [MYR_DO_COMMAND] = {"command", "Move, attack, or drag a line", {"Mouse:Right", "Pad:X"}},
    [MYR_DO_KEEP_PACE] = {"keep-pace", "Hold to keep the slowest pace", {"Ctrl"}},
    [MYR_DO_ATTACK_MOVE] = {"attack-move", "Attack-move", {"A", "F", "Pad:Y"}},
    [MYR_DO_MOVE] = {"move", "Move", {"M"}},
    [MYR_DO_STOP] = {"stop", "Stop", {"S", "Pad:RightShoulder"}},
    [MYR_DO_PATROL] = {"patrol", "Patrol", {"P"}},
    [MYR_DO_GUARD] = {"guard", "Guard", {"G"}},
    [MYR_DO_HOLD_FIRE] = {"hold-fire", "Hold fire", {"H"}},
    [MYR_DO_FIRE_AT_WILL] = {"fire-at-will", "Fire at will", {"J"}},
    [MYR_DO_REPEAT] = {"repeat", "Repeat production", {"L"}},
    [MYR_DO_REPAIR] = {"repair", "Repair", {"D"}},
    [MYR_DO_MANOEUVRE] = {"manoeuvre", "Manoeuvre, or hold", {"N"}},
    [MYR_DO_PRIORITY] = {"priority", "Priority", {"K"}},
    [MYR_DO_DEMOLISH] = {"demolish", "Demolish", {"Delete"}},

    [MYR_DO_PAN_LEFT] = {"pan-left", "Camera left", {"Left", "Pad:RightX-"}},
    [MYR_DO_PAN_RIGHT] = {"pan-right", "Camera right", {"Right", "Pad:RightX+"}},
    [MYR_DO_PAN_UP] = {"pan-up", "Camera up", {"Up", "Pad:RightY-"}},
    [MYR_DO_PAN_DOWN] = {"pan-down", "Camera down", {"Down", "Pad:RightY+"}},
    [MYR_DO_DRAG_CAMERA] = {"drag-camera", "Drag the camera", {"Mouse:Middle"}},
    [MYR_DO_ZOOM_IN] = {"zoom-in", "Zoom in", {"Mouse:WheelUp", "PageUp", "Pad:RightTrigger"}},
    [MYR_DO_ZOOM_OUT] = {"zoom-out", "Zoom out", {"Mouse:WheelDown", "PageDown", "Pad:LeftTrigger"}},
    [MYR_DO_OVERVIEW] = {"overview", "Whole map, and back", {"Tab", "Pad:RightStick"}},
    [MYR_DO_GO_HOME] = {"go-home", "Go to your base", {"Home", "Pad:LeftStick"}},
    [MYR_DO_GO_TO_ALERT] = {"go-to-alert", "Go to the last attack", {"Space", "Pad:Down"}},

    [MYR_DO_MENU] = {"menu", "Menu", {"F10", "Pad:Start"}},
    [MYR_DO_CHAT] = {"chat", "Chat to all", {"Enter", "Keypad Enter"}},
    [MYR_DO_TEAM_CHAT] = {"team-chat", "Chat to your team", {"Shift+Enter"}},
    [MYR_DO_MARK] = {"mark", "Ping, or draw for your team", {"O"}},
    [MYR_DO_SCOREBOARD] = {"scoreboard", "Scoreboard and gifts", {"F7"}},
    [MYR_DO_TEAM_COLOURS] = {"team-colours", "Own, ally and enemy colours", {"Shift+F4"}},
    [MYR_DO_PAUSE] = {"pause", "Pause", {"Pause", "F9"}},
    [MYR_DO_FASTER] = {"faster", "Faster", {"=", "+", "Keypad +"}},
    [MYR_DO_SLOWER] = {"slower", "Slower", {"-", "Keypad -"}},
    [MYR_DO_SKIP_BACK] = {"skip-back", "Replay: 10 seconds back", {","}},
    [MYR_DO_SKIP_AHEAD] = {"skip-ahead", "Replay: 10 seconds on", {"."}},
    [MYR_DO_RANGES] = {"ranges", "Range rings", {"F4"}},
    [MYR_DO_HELP] = {"help", "Help", {"F1", "Pad:Back"}},
    [MYR_DO_HIDE_HUD] = {"hide-hud", "Hide the panels", {"F5"}},
    [MYR_DO_STATISTICS] = {"statistics", "Statistics", {"F3"}},
    [MYR_DO_CONSOLE] = {"console", "Console", {"F2", "Scan:`"}},
    [MYR_DO_FULLSCREEN] = {"fullscreen", "Full screen", {"F11", "Alt+Enter"}},
    [MYR_DO_SCREENSHOT] = {"screenshot", "Save a screenshot", {"F12"}},

    // clang-format off
    SLOT(1, "Q"), SLOT(2, "W"), SLOT(3, "E"), SLOT(4, "R"), SLOT(5, "Z"), SLOT(6, "X"), SLOT(7, "C"), SLOT(8, "V"),
    SLOT(9, "T"), SLOT(10, "Y"), SLOT(11, "U"), SLOT(12, "I"),
    GROUP(0, "Keypad 0"), GROUP(1, "Keypad 1"), GROUP(2, "Keypad 2"), GROUP(3, "Keypad 3"), GROUP(4, "Keypad 4"),
    GROUP(5, "Keypad 5"), GROUP(6, "Keypad 6"), GROUP(7, "Keypad 7"), GROUP(8, "Keypad 8"), GROUP(9, "Keypad 9"),
    BOOKMARK(1), BOOKMARK(2), BOOKMARK(3),
    // clang-format on
};

const char *myr_action_name(myr_action action) {
    return actions[action].name;
}

const char *myr_action_title(myr_action action) {
    return actions[action].title;
}

myr_action myr_action_from_name(const char *name) {
    for (myr_action action = MYR_NO_ACTION + 1; action < MYR_ACTION_COUNT; action++)
        if (myr_names_match(name, actions[action].name)) return action;
    return MYR_NO_ACTION;
}

static const char *on_this_platform(const char *chord) {
    const myr_replaced_chord *row = myr_replaced_chords;
    while (row->usual && strcmp(row->usual, chord) != 0) row++;
    return row->usual ? row->instead : chord;
}

void myr_binds_reset(myr_binds *binds) {
    memset(binds, 0, sizeof *binds);
    for (myr_action action = 0; action < MYR_ACTION_COUNT; action++) {
        myr_chord *next = binds->chords[action];
        for (uint32_t i = 0; i < MYR_MAX_BINDS_PER_ACTION && actions[action].defaults[i]; i++) {
            const char *chord = on_this_platform(actions[action].defaults[i]);
            if (chord) MYR_REQUIRE(myr_chord_parse(next++, chord));
        }
    }
}

uint32_t myr_binds_count(const myr_binds *binds, myr_action action) {
    uint32_t count = 0;
    while (count < MYR_MAX_BINDS_PER_ACTION && binds->chords[action][count].control.device) count++;
    return count;
}

void myr_binds_clear(myr_binds *binds, myr_action action) {
    memset(binds->chords[action], 0, sizeof binds->chords[action]);
}

static int find_in_row(const myr_binds *binds, myr_action action, myr_chord chord) {
    for (uint32_t i = 0; i < myr_binds_count(binds, action); i++) {
        myr_chord bound = binds->chords[action][i];
        if (myr_control_is(bound.control, chord.control) && bound.modifiers == chord.modifiers) return (int)i;
    }
    return -1;
}

myr_action myr_binds_remove(myr_binds *binds, myr_chord chord) {
    for (myr_action action = 0; action < MYR_ACTION_COUNT; action++) {
        int found = find_in_row(binds, action, chord);
        if (found < 0) continue;
        myr_chord *row = binds->chords[action];
        for (int i = found; i + 1 < MYR_MAX_BINDS_PER_ACTION; i++) row[i] = row[i + 1];
        row[MYR_MAX_BINDS_PER_ACTION - 1] = (myr_chord){0};
        return action;
    }
    return MYR_NO_ACTION;
}

myr_action myr_binds_remove_by_place(myr_binds *binds, myr_chord chord) {
    SDL_Scancode place =
        chord.control.device == MYR_KEY ? SDL_GetScancodeFromKey(chord.control.code) : SDL_SCANCODE_UNKNOWN;
    return myr_binds_remove(binds, (myr_chord){{MYR_SCAN, (int32_t)place}, chord.modifiers});
}

bool myr_binds_is_default(myr_action action, myr_chord chord) {
    myr_binds defaults;
    myr_binds_reset(&defaults);
    return find_in_row(&defaults, action, chord) >= 0;
}

bool myr_binds_add(myr_binds *binds, myr_action action, myr_chord chord) {
    if (find_in_row(binds, action, chord) >= 0) return true;
    uint32_t count = myr_binds_count(binds, action);
    if (count == MYR_MAX_BINDS_PER_ACTION) return false;
    myr_binds_remove(binds, chord);
    binds->chords[action][count] = chord;
    return true;
}

myr_chord_text myr_binds_label(const myr_binds *binds, myr_action action, bool on_pad) {
    for (uint32_t i = 0; i < myr_binds_count(binds, action); i++) {
        myr_chord chord = binds->chords[action][i];
        if ((chord.control.device == MYR_PAD) == on_pad) return myr_chord_label(chord);
    }
    return (myr_chord_text){""};
}
