// Where a team sees, worked out from its own units so that the fog costs no bytes.
#include "shared/stream/picture.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = MYR_FOG_MASK_SIDE, FINEST_CELL = 32 * MYR_PX };

// The eye that reaches furthest past a pixel, in pixels from the mask's corner.
typedef struct {
    float x, y, sight, surplus;
} eye_sample;

typedef struct {
    myr_fog_mask *mask;
    eye_sample pixels[SIDE][SIDE];
} mask_builder;

static void offer(mask_builder *work, int column, int row, eye_sample eye) {
    float dx = eye.x - ((float)column + 0.5F), dy = eye.y - ((float)row + 0.5F);
    eye_sample *best = &work->pixels[row][column];
    float needed = eye.sight - best->surplus, squared = dx * dx + dy * dy;
    if (needed <= 0 || squared >= needed * needed) return;
    eye.surplus = eye.sight - sqrtf(squared);
    *best = eye;
}

static void add_eye(mask_builder *work, myr_point at, float sight_px) {
    const myr_fog_mask *mask = work->mask;
    float cell = (float)mask->cell;
    eye_sample eye = {.x = (float)(at.x - mask->corner.x) / cell,
                      .y = (float)(at.y - mask->corner.y) / cell,
                      .sight = sight_px * MYR_PX / cell};
    int last_column = (int)mask->columns - 1, last_row = (int)mask->rows - 1;
    int column = MYR_CLAMP((int)eye.x, 0, last_column), row = MYR_CLAMP((int)eye.y, 0, last_row);
    int reach = (int)eye.sight + 2;
    if (abs(column - (int)eye.x) > reach || abs(row - (int)eye.y) > reach) return;
    offer(work, column, row, eye);
    // One that looks in from outside may be the best anywhere along the edge.
    if (column != (int)eye.x)
        for (int along = MYR_MAX(row - reach, 0); along <= MYR_MIN(row + reach, last_row); along++)
            offer(work, column, along, eye);
    if (row != (int)eye.y)
        for (int along = MYR_MAX(column - reach, 0); along <= MYR_MIN(column + reach, last_column); along++)
            offer(work, along, row, eye);
}

// Hands each pixel's eye on to its neighbours (Danielsson 1980), so the cost does not depend on how many
// eyes there are or how far they see.
static void sweep(mask_builder *work, int direction) {
    int columns = (int)work->mask->columns, rows = (int)work->mask->rows;
    for (int i = 0; i < rows; i++) {
        int row = direction > 0 ? i : rows - 1 - i;
        for (int column = 0; column < columns; column++) {
            if (i > 0) offer(work, column, row, work->pixels[row - direction][column]);
            if (column > 0) offer(work, column, row, work->pixels[row][column - 1]);
        }
        for (int column = columns - 2; column >= 0; column--)
            offer(work, column, row, work->pixels[row][column + 1]);
    }
}

// Pixels keep their places while the camera pans, or the fog's edge would shimmer.
static void place_mask(myr_fog_mask *mask, myr_box box) {
    myr_fixed cell = FINEST_CELL;
    while (MYR_MAX(box.high.x - box.low.x, box.high.y - box.low.y) / cell >= SIDE - 1) cell *= 2;
    mask->cell = cell;
    mask->corner = (myr_point){box.low.x / cell * cell, box.low.y / cell * cell};
    mask->columns = (uint32_t)((box.high.x - mask->corner.x) / cell + 1);
    mask->rows = (uint32_t)((box.high.y - mask->corner.y) / cell + 1);
}

static void add_crowds(mask_builder *work, const myr_picture *picture, const myr_crowd *crowds,
                       uint32_t count, myr_box skipped) {
    const myr_player *players = picture->player_state.players;
    for (const myr_crowd *crowd = crowds; crowd < crowds + count; crowd++) {
        myr_point centre = {crowd->corner.x + crowd->side / 2, crowd->corner.y + crowd->side / 2};
        if (players[crowd->player].team == players[picture->player_state.player].team &&
            !myr_box_holds(skipped, centre))
            add_eye(work, centre, picture->defs->kinds[crowd->kind].sight);
    }
}

static void fill_mask(myr_fog_mask *mask, const myr_picture *picture, myr_box box) {
    static _Thread_local mask_builder work; // too large for a thread's stack
    work.mask = mask;
    place_mask(mask, box);
    for (uint32_t row = 0; row < mask->rows; row++)
        for (uint32_t column = 0; column < mask->columns; column++)
            work.pixels[row][column] = (eye_sample){.sight = -1, .surplus = -1};

    const myr_units *units = &picture->units;
    uint32_t team = picture->player_state.players[picture->player_state.player].team;
    for (uint32_t row = 0; row < units->count; row++)
        if (myr_flags_team(units->flags[row]) == team)
            add_eye(&work, myr_unit_at(units, row),
                    picture->defs->kinds[myr_flags_kind(units->flags[row])].sight);
    add_crowds(&work, picture, picture->crowds, picture->crowd_count, MYR_NO_BOX);
    add_crowds(&work, picture, picture->minimap, picture->minimap_count, picture->covered);
    sweep(&work, 1);
    sweep(&work, -1);

    for (uint32_t row = 0; row < mask->rows; row++) {
        for (uint32_t column = 0; column < mask->columns; column++) {
            float seen = (work.pixels[row][column].surplus + 1) / 2;
            mask->seen[row * SIDE + column] = (uint8_t)(MYR_CLAMP(seen, 0, 1) * UINT8_MAX);
        }
    }
}

void myr_picture_fill_fog(myr_picture *picture, myr_box view) {
    if (!picture->player_state.fog || picture->player_state.player == MYR_SPECTATOR) {
        picture->view_fog.columns = picture->view_fog.rows = 0;
        picture->map_fog.columns = picture->map_fog.rows = 0;
        return;
    }
    fill_mask(&picture->view_fog, picture, myr_box_on_map(view, 0, picture->map_size));
    fill_mask(&picture->map_fog, picture, (myr_box){.high = picture->map_size});
}
