// The words of the soak's own command line.
#pragma once

#include "tools/soak/options.h"

// The first of these flags, which end with NULL, that was typed; else NULL. They are named without dashes.
const char *myr_soak_first_given(const myr_soak_options *options, const char *const *flags);

// These two give a command as a shell would take it. Release it with free().
// The same run, but to that tick and writing no files. Of a sweep, the present seed's alone.
char *myr_soak_repeat_command(const myr_soak_options *options, uint32_t tick);
// Plays a recording's orders again, and checks every tick.
char *myr_soak_verify_command(const char *recording);
