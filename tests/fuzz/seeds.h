// The seeds of a fuzz target, for the drivers that run it.
#pragma once

#include "shared/base/bytes.h"

// Has the target make them. They last until the program ends.
size_t myr_fuzz_gather_seeds(const myr_writer **seeds);
