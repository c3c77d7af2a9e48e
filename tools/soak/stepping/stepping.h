// `myriad-soak --stdio`: the lines of myriad-bot, for a match that moves only in `wait`.
#pragma once

#include "tools/soak/options.h"

// Answers lines until stdin closes. Returns the exit status, and unless that is 0 an error.
int myr_soak_step(const myr_soak_options *options, myr_error *error);
