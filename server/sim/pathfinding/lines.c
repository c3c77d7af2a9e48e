// Straight lines over a cost grid, and points that keep clear of its walls.
#include "server/sim/pathfinding/cost_grid.h"

#include <stdlib.h>

#define SLOPE_SHIFT 30

static bool is_obstacle(const myr_cost_grid *grid, int32_t x, int32_t y) {
    myr_tile tile = {x, y};
    return myr_cost_grid_holds(grid, tile) && !myr_cost_grid_is_free(grid, tile);
}

myr_point myr_step_clear_of_walls(const myr_cost_grid *grid, myr_point point, myr_fixed margin) {
    myr_tile tile = myr_tile_at(point);
    myr_point centre = myr_centre_of(tile);
    myr_fixed play = MYR_TILE / 2 - margin;
    myr_point inner = {MYR_CLAMP(point.x, centre.x - play, centre.x + play),
                       MYR_CLAMP(point.y, centre.y - play, centre.y + play)};
    int32_t beside_x = tile.x + (point.x < centre.x ? -1 : 1),
            beside_y = tile.y + (point.y < centre.y ? -1 : 1);
    bool move_x = is_obstacle(grid, beside_x, tile.y), move_y = is_obstacle(grid, tile.x, beside_y);
    if (!move_x && !move_y && is_obstacle(grid, beside_x, beside_y)) {
        move_x = abs(inner.x - point.x) < abs(inner.y - point.y);
        move_y = !move_x;
    }
    return myr_cost_grid_clamp(grid, (myr_point){move_x ? inner.x : point.x, move_y ? inner.y : point.y});
}

// A line seen along its longer axis, u, so that each strip across it holds three tiles at most.
typedef struct {
    int32_t low_u, high_u, low_v, last_u, last_v;
    int64_t slope;
    int32_t direction; // of travel along u
    bool steep;        // u is y
} sweep;

static inline sweep sweep_between(const myr_cost_grid *grid, myr_point from, myr_point to, bool steep) {
    myr_point size = grid->size;
    if (steep) {
        from = (myr_point){from.y, from.x};
        to = (myr_point){to.y, to.x};
        size = (myr_point){size.y, size.x};
    }
    myr_point low = from.x <= to.x ? from : to, high = from.x <= to.x ? to : from;
    return (sweep){
        .low_u = low.x,
        .high_u = high.x,
        .low_v = low.y,
        .last_u = size.x - 1,
        .last_v = size.y - 1,
        .slope = (int64_t)(high.y - low.y) * (1 << SLOPE_SHIFT) / MYR_MAX(high.x - low.x, 1),
        .direction = from.x <= to.x ? 1 : -1,
        .steep = steep,
    };
}

static inline int32_t v_at(const sweep *line, int32_t u) {
    int32_t along = MYR_CLAMP(u, line->low_u, line->high_u) - line->low_u;
    return line->low_v + (int32_t)(line->slope * along >> SLOPE_SHIFT);
}

static inline uint8_t bits_at(const myr_cost_grid *grid, const sweep *line, int32_t u, int32_t v) {
    return myr_cost_grid_at(grid, line->steep ? (myr_tile){v, u} : (myr_tile){u, v});
}

// Of the tiles that the square touches in one strip.
__attribute__((always_inline)) static inline uint8_t bits_in_strip(const myr_cost_grid *grid,
                                                                   const sweep *line, int32_t strip) {
    int32_t enter = v_at(line, strip * MYR_TILE - MYR_LINE_MARGIN);
    int32_t leave = v_at(line, (strip + 1) * MYR_TILE + MYR_LINE_MARGIN);
    int32_t first = MYR_MAX(MYR_MIN(enter, leave) - MYR_LINE_MARGIN, 0) >> MYR_TILE_SHIFT;
    int32_t last = MYR_MIN(MYR_MAX(enter, leave) + MYR_LINE_MARGIN, line->last_v) >> MYR_TILE_SHIFT;
    uint8_t between = last - first > 1 ? bits_at(grid, line, strip, first + 1) : 0;
    return bits_at(grid, line, strip, first) | between | bits_at(grid, line, strip, last);
}

static inline uint8_t bits_under(const myr_cost_grid *grid, const sweep *line, int32_t strip) {
    int32_t v = MYR_MAX(v_at(line, strip * MYR_TILE + MYR_TILE / 2), 0) >> MYR_TILE_SHIFT;
    return bits_at(grid, line, strip, v);
}

static myr_line blocked_at(const sweep *line, int32_t strip) {
    int32_t clear =
        line->direction > 0 ? strip * MYR_TILE - line->low_u : line->high_u - (strip + 1) * MYR_TILE;
    return (myr_line){.blocked = true,
                      .clear_share = (double)MYR_MAX(clear - MYR_LINE_MARGIN, 0) /
                                     MYR_MAX(line->high_u - line->low_u, 1)};
}

__attribute__((always_inline)) static inline myr_line trace(const myr_cost_grid *grid, const sweep line) {
    int32_t low = MYR_MAX(line.low_u - MYR_LINE_MARGIN, 0) >> MYR_TILE_SHIFT;
    int32_t high = MYR_MIN(line.high_u + MYR_LINE_MARGIN, line.last_u) >> MYR_TILE_SHIFT;
    int32_t rough = 0;
    for (int32_t strip = line.direction > 0 ? low : high; strip >= low && strip <= high;) {
        // The square stays within a tile of the line, and the line strays a tile at most in each strip.
        uint8_t under = bits_under(grid, &line, strip);
        int32_t open_strips = MYR_NEAREST - 1 - (under >> MYR_NEARNESS_SHIFT);
        if (open_strips <= 0) {
            if (under & MYR_GROUND_BY_BLOCKED && bits_in_strip(grid, &line, strip) & MYR_GROUND_BLOCKED)
                return blocked_at(&line, strip);
            rough += under & MYR_GROUND_ROUGH;
        }
        strip += MYR_MAX(open_strips, 1) * line.direction;
    }
    return (myr_line){.clear_share = 1, .rough_share = rough ? (double)rough / (high - low + 1) : 0};
}

// Each axis gets its own copy of the loop.
myr_line myr_cost_grid_line(const myr_cost_grid *grid, myr_point from, myr_point to) {
    if (abs(to.y - from.y) > abs(to.x - from.x)) return trace(grid, sweep_between(grid, from, to, true));
    return trace(grid, sweep_between(grid, from, to, false));
}

bool myr_line_is_clear(const myr_cost_grid *grid, myr_point from, myr_point to) {
    return !grid->obstacle_count ||
           !myr_cost_grid_line(grid, myr_cost_grid_line_end(grid, from), myr_cost_grid_line_end(grid, to))
                .blocked;
}
