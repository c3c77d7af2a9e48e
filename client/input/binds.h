// What a player can ask for, and the chords that ask for it.
#pragma once

#include "client/input/control.h"
#include "shared/base/limits.h"

#define MYR_PANEL_SLOTS 12
#define MYR_GROUP_KEYS 10
#define MYR_BOOKMARKS 3

typedef enum {
    MYR_NO_ACTION,

    MYR_DO_SELECT,
    MYR_DO_QUEUE,
    MYR_DO_SELECT_ARMY,
    MYR_DO_SELECT_IDLE_BUILDERS,
    MYR_DO_SELECT_FACTORIES,
    MYR_DO_SELECT_IDLE_ARMY,
    MYR_DO_SPLIT,
    MYR_DO_CANCEL,

    MYR_DO_COMMAND,
    MYR_DO_KEEP_PACE,
    MYR_DO_ATTACK_MOVE,
    MYR_DO_MOVE,
    MYR_DO_STOP,
    MYR_DO_PATROL,
    MYR_DO_GUARD,
    MYR_DO_HOLD_FIRE,
    MYR_DO_FIRE_AT_WILL,
    MYR_DO_REPEAT,
    MYR_DO_REPAIR,
    MYR_DO_MANOEUVRE,
    MYR_DO_PRIORITY,
    MYR_DO_DEMOLISH,

    MYR_DO_PAN_LEFT,
    MYR_DO_PAN_RIGHT,
    MYR_DO_PAN_UP,
    MYR_DO_PAN_DOWN,
    MYR_DO_DRAG_CAMERA,
    MYR_DO_ZOOM_IN,
    MYR_DO_ZOOM_OUT,
    MYR_DO_OVERVIEW,
    MYR_DO_GO_HOME,
    MYR_DO_GO_TO_ALERT,

    MYR_DO_MENU,
    MYR_DO_CHAT,
    MYR_DO_TEAM_CHAT,
    MYR_DO_MARK,
    MYR_DO_SCOREBOARD,
    MYR_DO_TEAM_COLOURS,
    MYR_DO_PAUSE,
    MYR_DO_FASTER,
    MYR_DO_SLOWER,
    MYR_DO_SKIP_BACK,
    MYR_DO_SKIP_AHEAD,
    MYR_DO_RANGES,
    MYR_DO_HELP,
    MYR_DO_HIDE_HUD,
    MYR_DO_STATISTICS,
    MYR_DO_CONSOLE,
    MYR_DO_FULLSCREEN,
    MYR_DO_SCREENSHOT,

    MYR_DO_SLOT, // and one for each further slot of the build panel
    MYR_DO_GROUP = MYR_DO_SLOT + MYR_PANEL_SLOTS,
    MYR_DO_SET_GROUP = MYR_DO_GROUP + MYR_GROUP_KEYS,
    MYR_DO_BOOKMARK = MYR_DO_SET_GROUP + MYR_GROUP_KEYS,
    MYR_DO_SET_BOOKMARK = MYR_DO_BOOKMARK + MYR_BOOKMARKS,
    MYR_ACTION_COUNT = MYR_DO_SET_BOOKMARK + MYR_BOOKMARKS
} myr_action;

// Each action's chords come first in its row, and zeroed ones follow.
typedef struct {
    myr_chord chords[MYR_ACTION_COUNT][MYR_MAX_BINDS_PER_ACTION];
} myr_binds;

const char *myr_action_name(myr_action action);  // "attack-move"
const char *myr_action_title(myr_action action); // "Attack-move"
// In any letter case; MYR_NO_ACTION if there is none.
myr_action myr_action_from_name(const char *name);

void myr_binds_reset(myr_binds *binds);
bool myr_binds_is_default(myr_action action, myr_chord chord);
uint32_t myr_binds_count(const myr_binds *binds, myr_action action);
void myr_binds_clear(myr_binds *binds, myr_action action);
// Takes the chord from whichever action has it, and returns that action.
myr_action myr_binds_remove(myr_binds *binds, myr_chord chord);
// The same for the chord that names the same key by its place on the present layout.
myr_action myr_binds_remove_by_place(myr_binds *binds, myr_chord chord);
// A chord does one thing, so this takes it from any other action. False if the action's row is full.
bool myr_binds_add(myr_binds *binds, myr_action action, myr_chord chord);
// The action's first chord on a gamepad, or the first one that is not; empty if there is none.
myr_chord_text myr_binds_label(const myr_binds *binds, myr_action action, bool on_pad);
