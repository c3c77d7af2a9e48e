// Chooses the few poses of a unit's path that a recording keeps.
#pragma once

#include "shared/matchfile/block.h"

// `path` has the true poses between the unit's two ends. Fills `keyframes`, and returns how many it took.
uint32_t myr_place_keyframes(const myr_block *block, const myr_recorded_unit *unit, const myr_keyframe *path,
                             uint32_t count, myr_keyframe keyframes[MYR_BLOCK_TICKS]);
