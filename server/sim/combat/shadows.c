// A shell's line from one side of the chain to the other, between its ends, must cross it. The chain runs
// through the centres of its tiles, which leaves half a tile to spare for rounding.
#include "server/sim/combat/shadows.h"

#include <math.h>
#include <stdlib.h>

#include "server/sim/combat/line_of_fire.h"

enum { MOST_STEPS = MYR_MAX_RANGE / MYR_TILE_PX + 1, FEWEST_STEPS = 2 }; // to each side

// Steps from the first tile on, straight where it can and else diagonally. Counts the tiles after the first.
static int32_t follow(const myr_map *map, myr_tile *tiles, int32_t stride, myr_tile step, int32_t most) {
    static const int32_t swerves[] = {0, -1, 1};
    int32_t count = 0;
    for (size_t swerve = 0; count < most && swerve < MYR_COUNT_OF(swerves);) {
        myr_tile last = tiles[(ptrdiff_t)count * stride];
        myr_tile next = {last.x + step.x + swerves[swerve] * step.y,
                         last.y + step.y + swerves[swerve] * step.x};
        if (!myr_is_wall(map, next)) {
            swerve++;
            continue;
        }
        tiles[(ptrdiff_t)++count * stride] = next;
        swerve = 0;
    }
    return count;
}

static double right_of_chord(const myr_wall_chain *wall, myr_point point) {
    double dx = wall->last.x - wall->first.x, dy = wall->last.y - wall->first.y;
    return (dx * (point.y - wall->first.y) - dy * (point.x - wall->first.x)) / sqrt(dx * dx + dy * dy);
}

static myr_wall_chain chain_of(const myr_tile *first, const myr_tile *last) {
    myr_wall_chain wall = {myr_centre_of(*first), myr_centre_of(*last), -MYR_PX, MYR_PX};
    for (const myr_tile *tile = first; tile <= last; tile++) {
        myr_fixed right = (myr_fixed)right_of_chord(&wall, myr_centre_of(*tile));
        wall.nearest = MYR_MIN(wall.nearest, right - MYR_PX);
        wall.farthest = MYR_MAX(wall.farthest, right + MYR_PX);
    }
    return wall;
}

bool myr_trace_wall(const myr_map *map, myr_point from, myr_point to, myr_fixed reach, myr_wall_chain *wall) {
    myr_tile tiles[2 * MOST_STEPS + 1], *hit = &tiles[MOST_STEPS];
    if (myr_find_wall(map, from, to, hit) == MYR_NO_WALL) return false;
    myr_tile across = abs(to.x - from.x) > abs(to.y - from.y) ? (myr_tile){0, 1} : (myr_tile){1, 0};
    int32_t most = MYR_MIN(reach / MYR_TILE + 1, MOST_STEPS);
    int32_t before = follow(map, hit, -1, (myr_tile){-across.x, -across.y}, most),
            after = follow(map, hit, 1, across, most);
    if (before + after < FEWEST_STEPS) {
        across = (myr_tile){across.y, across.x};
        before = follow(map, hit, -1, (myr_tile){-across.x, -across.y}, most);
        after = follow(map, hit, 1, across, most);
    }
    // A crooked chain is shortened until the gun and its target stand on either side of it.
    for (; before + after >= FEWEST_STEPS; before /= 2, after /= 2) {
        *wall = chain_of(hit - before, hit + after);
        double gun = right_of_chord(wall, from), target = right_of_chord(wall, to);
        if (MYR_MIN(gun, target) < wall->nearest && MYR_MAX(gun, target) > wall->farthest) return true;
    }
    return false;
}

bool myr_cast_shadow(const myr_wall_chain *wall, myr_point gun, myr_shadow *shadow) {
    double right = right_of_chord(wall, gun);
    if (right >= wall->nearest && right <= wall->farthest) return false;
    bool from_left = right < 0;
    myr_point a = from_left ? wall->last : wall->first, b = from_left ? wall->first : wall->last;
    double length = myr_distance(a, b);
    *shadow = (myr_shadow){(float)((b.y - a.y) / length),
                           (float)((a.x - b.x) / length),
                           (float)(from_left ? wall->farthest - right : right - wall->nearest),
                           (float)(a.x - gun.x),
                           (float)(a.y - gun.y),
                           (float)(b.x - gun.x),
                           (float)(b.y - gun.y)};
    return true;
}
