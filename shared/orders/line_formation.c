#include "shared/orders/line_formation.h"

#include <math.h>

enum { DEEPEST_LINE = 2 }; // times its length

static void extend(myr_polyline *line, myr_point to) {
    if (line->point_count) {
        myr_fixed stretch = myr_distance(line->points[line->point_count - 1], to);
        if (!stretch) return;
        line->length += stretch;
    }
    line->points[line->point_count] = to;
    line->distances[line->point_count++] = line->length;
}

myr_polyline myr_polyline_of_order(const myr_order *order, myr_point map_size) {
    myr_polyline line = {0};
    extend(&line, myr_point_within(order->point, map_size));
    if (!order->in_line) return line;
    for (uint32_t i = 0; i < order->bend_count; i++)
        extend(&line, myr_point_within(order->bends[i], map_size));
    extend(&line, myr_point_within(order->line_end, map_size));
    return line;
}

myr_vector myr_polyline_at(const myr_polyline *line, double distance) {
    uint32_t end = 1;
    while (end + 1 < line->point_count && line->distances[end] < distance) end++;
    myr_point from = line->points[end - 1], to = line->points[end];
    double share = (distance - line->distances[end - 1]) / (line->distances[end] - line->distances[end - 1]);
    return (myr_vector){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

// The way to the right is taken over a stretch of the line, so that the ranks fan out round a bend.
static myr_vector right_at(const myr_polyline *line, double distance) {
    double reach = line->length / (2 * (line->point_count - 1));
    myr_vector from = myr_polyline_at(line, distance - reach), to = myr_polyline_at(line, distance + reach);
    myr_vector ahead = {to.x - from.x, to.y - from.y};
    double length = MYR_MAX(sqrt(ahead.x * ahead.x + ahead.y * ahead.y), 1);
    return (myr_vector){-ahead.y / length, ahead.x / length};
}

// A line too short for all gets more ranks, on the side that the group comes from. One far too short is
// lengthened.
myr_line_formation myr_line_formation_for(myr_polyline line, myr_point origin, myr_fixed body,
                                          uint32_t count) {
    double spacing = MYR_MAX(body, 1) * MYR_FORMATION_SPACING;
    double length = MYR_MAX(line.length, spacing * floor(sqrt((double)count / DEEPEST_LINE)));
    uint32_t room = (uint32_t)MYR_MIN(length / spacing, count) + 1, depth = (count + room - 1) / room,
             files = (count + depth - 1) / depth;
    myr_vector middle = myr_polyline_at(&line, line.length / 2), right = right_at(&line, line.length / 2);
    double back = (origin.x - middle.x) * right.x + (origin.y - middle.y) * right.y < 0 ? -spacing : spacing;
    // Ranks that the player did not ask for would draw the group away from the line, so half of them go
    // beyond it.
    return (myr_line_formation){.line = line,
                                .files = files,
                                .depth = depth,
                                .first_file = (line.length - length) / 2,
                                .file_step = length / MYR_MAX(files - 1, 1U),
                                .first_rank = length > line.length ? -back * (depth - 1) / 2 : 0,
                                .rank_step = back};
}

myr_vector myr_line_formation_place(const myr_line_formation *formation, double file, double rank) {
    double along = formation->first_file + formation->file_step * file,
           aside = formation->first_rank + formation->rank_step * rank;
    myr_vector at = myr_polyline_at(&formation->line, along), right = right_at(&formation->line, along);
    return (myr_vector){at.x + right.x * aside, at.y + right.y * aside};
}
