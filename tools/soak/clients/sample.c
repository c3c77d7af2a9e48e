#include "tools/soak/clients/sample.h"

#include "shared/base/limits.h"
#include "shared/base/memory.h"

#include <stdlib.h>

static void add_unit(myr_truth_sample *sample, const myr_frame *frame, uint32_t row, uint32_t *capacity) {
    const myr_units *units = &frame->units;
    myr_point at = myr_unit_at(units, row), corner = sample->view.box.low;
    float per_fixed = 1 / (sample->view.px_per_pixel * MYR_BLOCK_PIXELS * MYR_PX);
    float column = ((float)at.x - (float)corner.x) * per_fixed,
          line = ((float)at.y - (float)corner.y) * per_fixed;
    if (column >= 0 && column < MYR_BLOCK_COLUMNS && line >= 0 && line < MYR_BLOCK_ROWS)
        sample->blocks[(int)line][(int)column]++;

    if (sample->count++ >= MYR_MAX_HELD_UNITS / 2) return;
    if (sample->count > *capacity) {
        *capacity *= 2;
        sample->units = myr_resize(sample->units, *capacity, sizeof *sample->units);
    }
    sample->units[sample->count - 1] =
        (myr_true_unit){.id = units->id[row],
                        .at = at,
                        .heading = myr_motion_heading(units->motion[row]),
                        .aim = (myr_angle)units->gun[row],
                        .armed = frame->defs->kinds[myr_flags_kind(units->flags[row])].turret_count,
                        .health = units->health[row]};
}

myr_truth_sample *myr_truth_sample_take(const myr_frame *frame, const myr_sight *sight, int player,
                                        myr_view view) {
    uint32_t capacity = 1024;
    myr_truth_sample *sample = MYR_NEW(myr_truth_sample);
    sample->tick = frame->tick;
    sample->view = view;
    sample->units = MYR_NEW_ARRAY(myr_true_unit, capacity);

    const myr_units *units = &frame->units;
    myr_box box = view.whole ? (myr_box){.high = frame->map->size} : view.box;
    bool fogged = frame->fog && player != MYR_SPECTATOR;
    uint32_t team = fogged ? frame->players[player].team : 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);) {
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            myr_point at = myr_unit_at(units, row);
            if (myr_box_holds(box, at) && (!fogged || myr_flags_team(units->flags[row]) == team ||
                                           myr_sight_teams_at(sight, at, (myr_team_mask)(1U << team))))
                add_unit(sample, frame, row, &capacity);
        }
    }
    if (sample->count > MYR_MAX_HELD_UNITS / 2) {
        free(sample->units);
        sample->units = NULL;
    }
    return sample;
}

void myr_truth_sample_free(myr_truth_sample *sample) {
    if (sample) free(sample->units);
    free(sample);
}
