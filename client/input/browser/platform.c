#include "client/input/platform.h"

// Ctrl with a digit chooses a tab.
#define GROUP(digit)                                                                                         \
    { "Ctrl+Scan:" #digit, "Alt+Scan:" #digit }

// clang-format off
const myr_replaced_chord myr_replaced_chords[] = {
    GROUP(0), GROUP(1), GROUP(2), GROUP(3), GROUP(4), GROUP(5), GROUP(6), GROUP(7), GROUP(8), GROUP(9),
    {"Ctrl", "Alt"}, // held while W or R is pressed, it would close or reload the tab
    {"F5", "F8"},
    {"F11", NULL}, // the browser's own full screen
    {"F12", "F6"},
    {NULL, NULL}};
// clang-format on
