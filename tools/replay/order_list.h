// `myriad-replay orders`: what the players ordered, one JSON object a line, in the words of a bot's lines.
#pragma once

#include "shared/matchfile/reader.h"

// Prints to stdout. Goes on past damage, and then fails with the first.
bool myr_print_orders(myr_matchfile *file, myr_error *error);
