#include "client/scenes/match/stroke.h"

#include <math.h>

void myr_stroke_extend(myr_stroke *stroke, myr_point to, myr_fixed step) {
    myr_point *points = stroke->points;
    if (stroke->count == MYR_STROKE_POINTS) {
        for (size_t i = 1; i < MYR_STROKE_POINTS / 2; i++) points[i] = points[2 * i];
        stroke->count /= 2;
    }
    if (stroke->count < 2 || myr_distance(points[stroke->count - 2], points[stroke->count - 1]) >= step)
        stroke->count++;
    points[stroke->count - 1] = to;
}

static double distance_off(myr_point point, myr_point from, myr_point to) {
    double x = to.x - from.x, y = to.y - from.y;
    double share = ((point.x - from.x) * x + (point.y - from.y) * y) / fmax(x * x + y * y, 1);
    share = MYR_CLAMP(share, 0, 1);
    return hypot(from.x + x * share - point.x, from.y + y * share - point.y);
}

// Zero if none is further than the tolerance.
static uint32_t find_furthest(const myr_stroke *stroke, const bool *kept, double tolerance) {
    uint32_t furthest = 0;
    for (uint32_t from = 0, to = 1; to < stroke->count; from = to++) {
        while (!kept[to]) to++;
        for (uint32_t i = from + 1; i < to; i++) {
            double distance = distance_off(stroke->points[i], stroke->points[from], stroke->points[to]);
            if (distance <= tolerance) continue;
            tolerance = distance;
            furthest = i;
        }
    }
    return furthest;
}

uint32_t myr_stroke_simplify(const myr_stroke *stroke, myr_fixed tolerance, myr_point *points,
                             uint32_t most) {
    if (!stroke->count) return 0;
    bool kept[MYR_STROKE_POINTS] = {true};
    kept[stroke->count - 1] = true;
    for (uint32_t count = 2; count < most; count++) kept[find_furthest(stroke, kept, tolerance)] = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < stroke->count; i++)
        if (kept[i]) points[count++] = stroke->points[i];
    return count;
}
