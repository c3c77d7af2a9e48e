#include "server/sim/movement/walls.h"

#include <stdlib.h>

#include "server/sim/world/drive.h"

#define WIDEST_CLEARANCE (80 * MYR_PX)         // so that every unit fits through a gap of one tile
#define NUDGE (3 * MYR_PX)                     // a tick, for a unit that is too near already
#define WALL_BLOCKED_ANGLE (MYR_FULL_TURN / 5) // either side of straight at it
#define FRICTION (MYR_PX / 2) // a unit pressed against a wall slides faster than this, or rests

typedef struct {
    const myr_cost_grid *grid;
    int32_t column, row;
} place;

// The map's edge is no wall: positions are clamped to it.
static bool is_blocked(const place *here, int32_t right, int32_t down) {
    myr_tile tile = {here->column + right, here->row + down};
    return myr_cost_grid_holds(here->grid, tile) && myr_cost_grid_at(here->grid, tile) & MYR_GROUND_BLOCKED;
}

// Along one axis, measured from the tile's near side.
static myr_fixed keep_clear(myr_fixed from, myr_fixed to, myr_fixed clearance, bool wall_before,
                            bool wall_after) {
    if (wall_before) to = MYR_MAX(to, MYR_MIN(clearance, from + NUDGE));
    if (wall_after) to = MYR_MIN(to, MYR_MAX(MYR_TILE - 1 - clearance, from - NUDGE));
    return to;
}

static myr_point round_corner(myr_point corner, myr_point from, myr_point to, myr_fixed clearance) {
    if (myr_distance_squared(corner, to) >= (int64_t)clearance * clearance) return to;
    myr_fixed distance = myr_distance(corner, to),
              least = MYR_MIN(clearance, myr_distance(corner, from) + NUDGE);
    if (distance >= least) return to;
    if (!distance) return from;
    return (myr_point){corner.x + (myr_fixed)((int64_t)(to.x - corner.x) * least / distance),
                       corner.y + (myr_fixed)((int64_t)(to.y - corner.y) * least / distance)};
}

myr_point myr_slide_along_walls(const myr_portal_graph *ground, myr_point from, myr_point to,
                                myr_fixed radius) {
    place here = {&ground->grid, from.x >> MYR_TILE_SHIFT, from.y >> MYR_TILE_SHIFT};
    myr_point origin = {here.column * MYR_TILE, here.row * MYR_TILE};
    myr_point start = {from.x - origin.x, from.y - origin.y}, end = {to.x - origin.x, to.y - origin.y};
    myr_fixed clearance = MYR_CLAMP(radius, MYR_PX, WIDEST_CLEARANCE);
    int32_t right = end.x < MYR_TILE / 2 ? -1 : 1, down = end.y < MYR_TILE / 2 ? -1 : 1;
    if (is_blocked(&here, right, down) && !is_blocked(&here, right, 0) && !is_blocked(&here, 0, down))
        end = round_corner((myr_point){right > 0 ? MYR_TILE : 0, down > 0 ? MYR_TILE : 0}, start, end,
                           clearance);
    end.x = keep_clear(start.x, end.x, clearance, is_blocked(&here, -1, 0), is_blocked(&here, 1, 0));
    end.y = keep_clear(start.y, end.y, clearance, is_blocked(&here, 0, -1), is_blocked(&here, 0, 1));

    if (is_blocked(&here, end.x >> MYR_TILE_SHIFT, end.y >> MYR_TILE_SHIFT)) return from;
    myr_point slid = {origin.x + end.x, origin.y + end.y};
    bool rubs = slid.x != to.x || slid.y != to.y;
    if (rubs && myr_distance_squared(from, slid) < (int64_t)FRICTION * FRICTION) return from;
    return myr_point_within(slid, ground->grid.size);
}

// A wall that the unit touches shades the sectors that lead into it.
uint32_t myr_sectors_into_walls(const myr_portal_graph *ground, myr_point at, myr_angle bearing) {
    place here = {&ground->grid, at.x >> MYR_TILE_SHIFT, at.y >> MYR_TILE_SHIFT};
    myr_point within = {at.x % MYR_TILE, at.y % MYR_TILE};
    const myr_fixed near = WIDEST_CLEARANCE + MYR_WALL_TOUCH, far = MYR_TILE - near;
    const bool touches[] = {
        at.x >= ground->grid.size.x - MYR_WALL_TOUCH || (within.x > far && is_blocked(&here, 1, 0)),
        at.y >= ground->grid.size.y - MYR_WALL_TOUCH || (within.y > far && is_blocked(&here, 0, 1)),
        at.x < MYR_WALL_TOUCH || (within.x < near && is_blocked(&here, -1, 0)),
        at.y < MYR_WALL_TOUCH || (within.y < near && is_blocked(&here, 0, -1)),
    };
    uint32_t sectors = 0;
    for (int32_t side = 0; side < 4; side++) {
        if (!touches[side]) continue;
        int32_t middle = myr_turn_between(bearing, (myr_angle)(side * MYR_FULL_TURN / 4)) +
                         ((MYR_FAN_MIDDLE + 1) << MYR_FAN_SHIFT);
        int32_t first = (middle - WALL_BLOCKED_ANGLE) >> MYR_FAN_SHIFT,
                end = (middle + WALL_BLOCKED_ANGLE) >> MYR_FAN_SHIFT;
        sectors |= (1U << MYR_CLAMP(end, 0, MYR_FAN_SECTORS)) - (1U << MYR_CLAMP(first, 0, MYR_FAN_SECTORS));
    }
    return sectors;
}
