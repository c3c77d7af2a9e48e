#include "client/input/platform.h"

const myr_replaced_chord myr_replaced_chords[] = {{NULL, NULL}};
