#include "tools/soak/clients/accuracy.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

#define BINS_PER_DOUBLING 80
#define HISTOGRAM_SCALE 10
#define WHOLE_BOUND_PX 8
#define BOUND_PIXELS 2
#define BOUND_SHARE 0.15F // of the count in a block

void myr_histogram_add(myr_histogram *histogram, double value) {
    float bin = log2f(1 + (float)MYR_MAX(value, 0) * HISTOGRAM_SCALE) * BINS_PER_DOUBLING;
    histogram->bins[(int)MYR_MIN(ceilf(bin), MYR_HISTOGRAM_BINS - 1)]++;
    histogram->count++;
}

double myr_histogram_at(const myr_histogram *histogram, double share) {
    uint32_t bin = 0;
    for (uint64_t seen = histogram->bins[0]; (double)seen < share * (double)histogram->count;)
        seen += histogram->bins[++bin];
    return (exp2((double)bin / BINS_PER_DOUBLING) - 1) / HISTOGRAM_SCALE;
}

bool myr_picture_is_detailed(const myr_picture *picture) {
    return picture->complete && !picture->crowd_count && picture->unit_opacity > 0.99F;
}

static double degrees_between(myr_angle a, myr_angle b) {
    return myr_to_degrees((myr_angle)abs(myr_turn_between(a, b)));
}

static void compare_unit(myr_accuracy *accuracy, const myr_true_unit *unit, const myr_units *shown,
                         uint32_t row, float px_per_pixel) {
    double px = sqrt((double)myr_distance_squared(unit->at, myr_unit_at(shown, row))) / MYR_PX;
    myr_histogram_add(&accuracy->place_px, px);
    myr_histogram_add(&accuracy->place_pixels, px / px_per_pixel);
    myr_histogram_add(&accuracy->hull_degrees,
                      degrees_between(unit->heading, myr_motion_heading(shown->motion[row])));
    if (unit->armed)
        myr_histogram_add(&accuracy->turret_degrees, degrees_between(unit->aim, (myr_angle)shown->gun[row]));
    accuracy->healths_wrong += abs(unit->health - shown->health[row]) > MYR_HEALTH_POINT;
}

static void compare_units(myr_accuracy *accuracy, const myr_truth_sample *truth, const myr_picture *picture) {
    const myr_units *shown = &picture->units;
    // A unit just outside the view may fairly be shown just inside it.
    myr_fixed edge = myr_from_px(200 + BOUND_PIXELS * truth->view.px_per_pixel);
    myr_box inside = truth->view.whole ? (myr_box){.high = picture->map_size}
                                       : myr_box_on_map(truth->view.box, -edge, picture->map_size);
    uint32_t left_over = 0;
    for (uint32_t row = 0; row < shown->count; row++)
        left_over += myr_box_holds(inside, myr_unit_at(shown, row));
    for (const myr_true_unit *unit = truth->units; unit < truth->units + truth->count; unit++) {
        uint32_t row = myr_units_row(shown, unit->id);
        accuracy->units_wrong += row == MYR_NO_ROW;
        if (row == MYR_NO_ROW) continue;
        left_over -= myr_box_holds(inside, myr_unit_at(shown, row));
        compare_unit(accuracy, unit, shown, row, truth->view.px_per_pixel);
    }
    accuracy->units += truth->count;
    accuracy->units_wrong += left_over;
}

// Shares a square's units among the blocks that it overlaps, by area.
static void spread_over(float blocks[MYR_BLOCK_ROWS][MYR_BLOCK_COLUMNS], myr_view view, myr_box square,
                        double count) {
    double block = (double)view.px_per_pixel * MYR_BLOCK_PIXELS * MYR_PX;
    double left = ((double)square.low.x - view.box.low.x) / block,
           top = ((double)square.low.y - view.box.low.y) / block;
    double right = ((double)square.high.x + 1 - view.box.low.x) / block,
           bottom = ((double)square.high.y + 1 - view.box.low.y) / block;
    double density = count / ((right - left) * (bottom - top));
    for (int row = (int)MYR_CLAMP(top, 0, MYR_BLOCK_ROWS); row < bottom && row < MYR_BLOCK_ROWS; row++)
        for (int column = (int)MYR_CLAMP(left, 0, MYR_BLOCK_COLUMNS);
             column < right && column < MYR_BLOCK_COLUMNS; column++)
            blocks[row][column] += (float)(density * (fmin(right, column + 1) - fmax(left, column)) *
                                           (fmin(bottom, row + 1) - fmax(top, row)));
}

static void compare_counts(myr_accuracy *accuracy, const myr_truth_sample *truth,
                           const myr_picture *picture) {
    float shown[MYR_BLOCK_ROWS][MYR_BLOCK_COLUMNS] = {0};
    for (const myr_crowd *crowd = picture->crowds; crowd < picture->crowds + picture->crowd_count; crowd++) {
        myr_box cell = {crowd->corner,
                        {crowd->corner.x + crowd->side - 1, crowd->corner.y + crowd->side - 1}};
        spread_over(shown, truth->view, myr_box_on_map(cell, 0, picture->map_size),
                    ((float)crowd->count + crowd->easing) * crowd->opacity);
    }
    for (uint32_t row = 0; row < picture->units.count; row++)
        spread_over(shown, truth->view, myr_box_around(myr_unit_at(&picture->units, row), 0),
                    picture->unit_opacity);
    // The last row of blocks is partly off the screen.
    for (uint32_t row = 0; row + 1 < MYR_BLOCK_ROWS; row++) {
        for (uint32_t column = 0; column < MYR_BLOCK_COLUMNS; column++) {
            float count = truth->blocks[row][column], error = fabsf(shown[row][column] - count);
            if (count == 0 && error == 0) continue;
            accuracy->counted += count;
            accuracy->miscounted += error;
            accuracy->blocks++;
            accuracy->blocks_right += error <= fmaxf(count * BOUND_SHARE, 1);
        }
    }
}

void myr_accuracy_compare(myr_accuracy *accuracy, const myr_truth_sample *truth, const myr_picture *picture) {
    if (!myr_picture_is_detailed(picture)) {
        if (picture->complete) compare_counts(accuracy, truth, picture);
        if (!truth->view.whole || !truth->units) return;
    }
    if (truth->units) compare_units(accuracy, truth, picture);
}

static double share_of(double part, double whole, double otherwise) {
    return whole > 0 ? part / whole : otherwise;
}

void myr_accuracy_read(const myr_accuracy *accuracy, myr_soak_client_report *report) {
    report->error_px_p99 = myr_histogram_at(&accuracy->place_px, 0.99);
    report->error_pixels_p99 = myr_histogram_at(&accuracy->place_pixels, 0.99);
    report->hull_degrees_p99 = myr_histogram_at(&accuracy->hull_degrees, 0.99);
    report->turret_degrees_p99 = myr_histogram_at(&accuracy->turret_degrees, 0.99);
    report->lag_ms_p99 = myr_histogram_at(&accuracy->lag_ms, 0.99);
    report->units_wrong = share_of((double)accuracy->units_wrong, (double)accuracy->units, 0);
    report->shots_shown = fmin(share_of((double)accuracy->shots_shown, (double)accuracy->shots, 1), 1);
    report->count_error = share_of(accuracy->miscounted, accuracy->counted, 0);
    report->blocks_right = share_of((double)accuracy->blocks_right, (double)accuracy->blocks, 1);
}

static bool units_have_converged(const myr_picture *picture, const myr_truth_sample *truth,
                                 myr_error *error) {
    myr_accuracy *accuracy = MYR_NEW(myr_accuracy);
    compare_units(accuracy, truth, picture);
    double worst = myr_histogram_at(&accuracy->place_px, 1);
    double bound = truth->view.whole ? WHOLE_BOUND_PX : BOUND_PIXELS * fmax(truth->view.px_per_pixel, 1);
    uint32_t wrong = (uint32_t)accuracy->units_wrong, healths = (uint32_t)accuracy->healths_wrong;
    free(accuracy);
    if (wrong) return MYR_FAIL(error, "%u of %u units are missing or left over", wrong, truth->count);
    if (healths) return MYR_FAIL(error, "%u of %u units have the wrong health", healths, truth->count);
    return worst <= bound || MYR_FAIL(error, "a unit is %.0f px from its place", worst);
}

bool myr_picture_has_converged(const myr_picture *picture, const myr_truth_sample *truth, uint32_t visible,
                               myr_error *error) {
    if (!picture->complete) return MYR_FAIL(error, "it has no full view");
    if (picture->tick < truth->tick)
        return MYR_FAIL(error, "it is at tick %.0f of %u", picture->tick, truth->tick);
    uint32_t counted = 0;
    for (uint32_t i = 0; i < picture->minimap_count; i++) counted += picture->minimap[i].count;
    if (counted != visible) return MYR_FAIL(error, "its minimap counts %u units of %u", counted, visible);
    return !myr_picture_is_detailed(picture) || !truth->units || units_have_converged(picture, truth, error);
}
