// What random numbers are drawn for, so that no two draws are the same number.
#pragma once

#include "shared/base/limits.h"
#include "shared/base/random.h"

enum {
    MYR_FOR_SPREAD = 0,                                // one for each mount
    MYR_FOR_DAMAGE = MYR_FOR_SPREAD + MYR_MAX_TURRETS, // likewise
    MYR_FOR_ROAMING = MYR_FOR_DAMAGE + MYR_MAX_TURRETS,
    MYR_FOR_REPLACEMENT,
    MYR_FOR_PAUSING,
    MYR_FOR_TURNS,
    MYR_FOR_RELOAD, // one for each mount
    MYR_FOR_DELIVERY = MYR_FOR_RELOAD + MYR_MAX_TURRETS,
    MYR_FOR_PHASES,
    MYR_FOR_SCRIPTS,
};
