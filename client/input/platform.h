// Where a platform keeps a key for itself, its action has another by default.
#pragma once

#include "client/input/binds.h"

typedef struct {
    const char *usual, *instead; // NULL: the action does without
} myr_replaced_chord;

// Ends with a row of NULLs.
extern const myr_replaced_chord myr_replaced_chords[];
