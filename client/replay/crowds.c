#include "client/replay/crowds.h"

#include "shared/base/random.h"

#include <string.h>

#define FADE_BEGINS_UNITS 30000
#define FADE_ENDS_UNITS 40000
#define MOST_COLUMNS 64 // of cells across the view, and rows

typedef struct {
    uint32_t count, lead; // lead: how far `kind` is ahead in a majority vote
    uint8_t kind;
    float step_x, step_y;
} crowd_totals;

// For each cell of the view, a bit for each player with a shell over it.
typedef uint16_t firing_players[MOST_COLUMNS + 1][MOST_COLUMNS + 1];

static uint32_t count_in(const myr_units *units, myr_box box) {
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        count += walk.span.end - walk.span.begin;
    return count;
}

static void add_to_totals(crowd_totals *sum, const myr_units *units, uint32_t row) {
    uint8_t kind = (uint8_t)myr_flags_kind(units->flags[row]);
    myr_point step = myr_step_moved(units->step[row]);
    if (!sum->lead) sum->kind = kind;
    sum->lead = kind == sum->kind ? sum->lead + 1 : sum->lead - 1;
    sum->count++;
    sum->step_x += (float)step.x;
    sum->step_y += (float)step.y;
}

static void add_crowd(myr_picture *picture, const crowd_totals *sum, myr_point corner, int shift,
                      uint32_t player, bool firing) {
    if (!sum->count || picture->crowd_count == MYR_PICTURE_CROWDS) return;
    float to_px_per_second = (float)MYR_TICK_HZ / MYR_PX / (float)sum->count;
    picture->crowds[picture->crowd_count++] =
        (myr_crowd){.corner = corner,
                    .side = 1 << shift,
                    .count = sum->count,
                    .seed = myr_random((uint64_t)shift, (uint32_t)corner.x, (uint32_t)corner.y, player),
                    .player = (uint8_t)player,
                    .kind = sum->kind,
                    .firing = firing,
                    .drift_x = sum->step_x * to_px_per_second,
                    .drift_y = sum->step_y * to_px_per_second,
                    .opacity = 1 - picture->unit_opacity};
}

// `band` is one row of cells.
static void gather_band(myr_picture *picture, myr_box band, int shift, const uint16_t *firing) {
    const myr_units *units = &picture->units;
    crowd_totals totals[MOST_COLUMNS + 1][MYR_MAX_PLAYERS];
    memset(totals, 0, sizeof totals);
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, band); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            if (myr_box_holds(band, myr_unit_at(units, row)))
                add_to_totals(
                    &totals[(units->x[row] - band.low.x) >> shift][myr_flags_player(units->flags[row])],
                    units, row);
    for (int32_t column = 0; column <= (band.high.x - band.low.x) >> shift; column++)
        for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++)
            add_crowd(picture, &totals[column][player],
                      (myr_point){band.low.x + (column << shift), band.low.y}, shift, player,
                      firing[column] >> player & 1);
}

static void find_firing(const myr_picture *picture, myr_box box, int shift, firing_players firing) {
    for (const myr_shell *shell = picture->shells; shell < picture->shells + picture->shell_count; shell++)
        if (myr_box_holds(box, shell->at))
            firing[(shell->at.y >> shift) - (box.low.y >> shift)]
                  [(shell->at.x >> shift) - (box.low.x >> shift)] |= 1U << shell->player;
}

void myr_gather_crowds(myr_picture *picture, const myr_view *view) {
    myr_point most = {picture->map_size.x - 1, picture->map_size.y - 1};
    myr_box box = {{MYR_CLAMP(view->box.low.x, 0, most.x), MYR_CLAMP(view->box.low.y, 0, most.y)},
                   {MYR_CLAMP(view->box.high.x, 0, most.x), MYR_CLAMP(view->box.high.y, 0, most.y)}};
    float count = view->whole ? 0 : (float)count_in(&picture->units, box);
    picture->unit_opacity =
        MYR_CLAMP((FADE_ENDS_UNITS - count) / (FADE_ENDS_UNITS - FADE_BEGINS_UNITS), 0, 1);
    picture->crowd_count = 0;
    if (picture->unit_opacity == 1) return;

    int shift = MYR_STRIP_SHIFT;
    while (MYR_MAX(box.high.x - box.low.x, box.high.y - box.low.y) >> shift >= MOST_COLUMNS) shift++;
    firing_players firing = {0};
    find_firing(picture, box, shift, firing);
    myr_fixed inside = (1 << shift) - 1;
    for (myr_fixed top = box.low.y & ~inside; top <= box.high.y; top += inside + 1)
        gather_band(picture, (myr_box){{box.low.x & ~inside, top}, {box.high.x | inside, top + inside}},
                    shift, firing[(top >> shift) - (box.low.y >> shift)]);
    if (picture->unit_opacity > 0) return;
    myr_units_clear(&picture->units);
    myr_units_sort(&picture->units, NULL);
    myr_units_index(&picture->units, NULL);
    picture->player_state.building_count = picture->shell_count = 0;
}
