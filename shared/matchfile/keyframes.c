#include "shared/matchfile/keyframes.h"

#include "shared/matchfile/quantisation.h"

#include <stdlib.h>

#define ANGLE_TOLERANCE_STEPS 4

// Over 1 if the line between two keyframes misses the true pose by more than the quantisation allows.
static float miss(const myr_block *block, const myr_keyframe *before, const myr_keyframe *after,
                  const myr_keyframe *truth) {
    myr_recorded_pose shown = myr_pose_between(before, after, truth->offset);
    float reach = (float)block->quantisation.tolerance_px * MYR_PX;
    float turn = (float)MYR_MAX(abs(myr_turn_between(shown.heading, truth->pose.heading)),
                                abs(myr_turn_between(shown.gun, truth->pose.gun))) /
                 (float)(ANGLE_TOLERANCE_STEPS << block->quantisation.angle_shift);
    return MYR_MAX((float)myr_distance_squared(shown.at, truth->pose.at) / (reach * reach), turn * turn);
}

// Douglas and Peucker's simplification, in time: a keyframe goes where the line misses most, until none
// misses.
uint32_t myr_place_keyframes(const myr_block *block, const myr_recorded_unit *unit, const myr_keyframe *path,
                             uint32_t count, myr_keyframe keyframes[MYR_BLOCK_TICKS]) {
    myr_keyframe before = {unit->begin, unit->from}, goals[MYR_BLOCK_TICKS + 1] = {{unit->end, unit->to}};
    for (uint32_t next = 0, goal = 0, placed = 0;;) {
        float worst_miss = 1;
        const myr_keyframe *worst = NULL;
        uint32_t index = next;
        for (; index < count && path[index].offset < goals[goal].offset; index++) {
            float missed = miss(block, &before, &goals[goal], &path[index]);
            if (missed <= worst_miss) continue;
            worst_miss = missed;
            worst = &path[index];
        }
        if (worst) {
            goals[++goal] = (myr_keyframe){worst->offset, myr_block_round_pose(block, worst->pose)};
            continue;
        }
        if (goal == 0) return placed;
        before = keyframes[placed++] = goals[goal--];
        next = index + 1;
    }
}
