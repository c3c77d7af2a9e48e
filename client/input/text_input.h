// Turns SDL's text input on only for text fields, since an input method swallows the keys that it is given.
#pragma once

#include <stdbool.h>

void myr_text_input_start(void);
void myr_text_input_stop(void);
// After each frame.
void myr_text_input_follow(bool is_editing);
