#include "server/sim/pathfinding/cost_grid.h"

#include <stdlib.h>

#include "shared/base/memory.h"

// A line is swept by a square of this half side: the largest that fits inside the smallest unit's circle.
#define LINE_MARGIN (56 * MYR_PX)
#define SLOPE_SHIFT 30

// The top of a tile's byte tells how near the nearest rough or blocked tile is, in king's moves: NEAREST on
// such a tile, one less for each move, and zero from there on. So open ground stays untouched memory.
enum { NEARNESS_SHIFT = 4, NEAREST = 15, OBSTACLES = MYR_GROUND_BLOCKED | MYR_ROUGH };

static uint8_t *bits_of(const myr_cost_grid *grid, myr_tile tile) {
    return &grid->tiles[tile.y * grid->columns + tile.x];
}

static bool is_obstacle(const myr_cost_grid *grid, int32_t x, int32_t y) {
    myr_tile tile = {x, y};
    return myr_cost_grid_holds(grid, tile) && !myr_cost_grid_is_free(grid, tile);
}

static uint8_t row_of_three(const uint8_t *row, int32_t left, int32_t x, int32_t right) {
    return row[left] | row[x] | row[right];
}

// A blocked tile counts as its own neighbour.
static void mark_neighbours(myr_cost_grid *grid, myr_tile low, myr_tile high) {
    for (int32_t y = MYR_MAX(low.y, 0); y <= MYR_MIN(high.y, grid->rows - 1); y++) {
        uint8_t *row = bits_of(grid, (myr_tile){0, y});
        const uint8_t *above = y > 0 ? row - grid->columns : row;
        const uint8_t *below = y < grid->rows - 1 ? row + grid->columns : row;
        for (int32_t x = MYR_MAX(low.x, 0); x <= MYR_MIN(high.x, grid->columns - 1); x++) {
            int32_t left = MYR_MAX(x - 1, 0), right = MYR_MIN(x + 1, grid->columns - 1);
            uint8_t around = row_of_three(above, left, x, right) | row_of_three(row, left, x, right) |
                             row_of_three(below, left, x, right);
            row[x] =
                (row[x] & ~MYR_GROUND_BY_BLOCKED) | (around & MYR_GROUND_BLOCKED ? MYR_GROUND_BY_BLOCKED : 0);
        }
    }
}

static int32_t nearness_at(const uint8_t *row, int32_t x) {
    return row[x] >> NEARNESS_SHIFT;
}

// One pass of a chamfer distance transform, from the corner `first` to the corner `last`.
static void spread_nearness(myr_cost_grid *grid, myr_tile first, myr_tile last, int32_t step) {
    for (int32_t y = first.y; y != last.y + step; y += step) {
        uint8_t *row = bits_of(grid, (myr_tile){0, y});
        const uint8_t *before = bits_of(grid, (myr_tile){0, MYR_CLAMP(y - step, 0, grid->rows - 1)});
        for (int32_t x = first.x; x != last.x + step; x += step) {
            int32_t back = MYR_CLAMP(x - step, 0, grid->columns - 1);
            int32_t on = MYR_CLAMP(x + step, 0, grid->columns - 1);
            int32_t around = MYR_MAX(row[back], MYR_MAX(before[back], MYR_MAX(before[x], before[on])));
            int32_t nearness = (around >> NEARNESS_SHIFT) - 1;
            if (nearness > nearness_at(row, x))
                row[x] = (uint8_t)((row[x] & MYR_GROUND_FLAGS) | nearness << NEARNESS_SHIFT);
        }
    }
}

// After the tiles between the corners have changed.
static void measure_nearness(myr_cost_grid *grid, myr_tile low, myr_tile high) {
    low = (myr_tile){MYR_MAX(low.x - NEAREST, 0), MYR_MAX(low.y - NEAREST, 0)};
    high =
        (myr_tile){MYR_MIN(high.x + NEAREST, grid->columns - 1), MYR_MIN(high.y + NEAREST, grid->rows - 1)};
    for (myr_tile tile = low; tile.y <= high.y; tile.y++) {
        for (tile.x = low.x; tile.x <= high.x; tile.x++) {
            uint8_t *bits = bits_of(grid, tile);
            *bits = (*bits & MYR_GROUND_FLAGS) | (*bits & OBSTACLES ? NEAREST << NEARNESS_SHIFT : 0);
        }
    }
    spread_nearness(grid, low, high, 1);
    spread_nearness(grid, high, low, -1);
}

static void count_obstacles(myr_cost_grid *grid, myr_tile tile, int change) {
    grid->obstacles[myr_sector_of(grid, tile)] += change;
    grid->obstacle_count += (uint32_t)change;
}

void myr_cost_grid_init(myr_cost_grid *grid, const myr_map *map) {
    *grid = (myr_cost_grid){.size = map->size, .columns = (int32_t)map->columns, .rows = (int32_t)map->rows};
    grid->sector_columns = (grid->columns + MYR_SECTOR_SIDE - 1) / MYR_SECTOR_SIDE;
    grid->sector_rows = (grid->rows + MYR_SECTOR_SIDE - 1) / MYR_SECTOR_SIDE;
    grid->tiles = MYR_RESERVE(uint8_t, (size_t)map->columns * map->rows + 3);
    grid->obstacles = MYR_NEW_ARRAY(uint16_t, myr_sector_count(grid));
    if (!map->tiles) return;
    for (myr_tile tile = {0}; tile.y < grid->rows; tile.y++) {
        for (tile.x = 0; tile.x < grid->columns; tile.x++) {
            myr_terrain terrain = myr_map_tile(map, tile.x, tile.y);
            if (terrain == MYR_OPEN) continue;
            *bits_of(grid, tile) = terrain | (myr_terrain_is_passable(terrain) ? 0 : MYR_GROUND_BLOCKED);
            count_obstacles(grid, tile, 1);
        }
    }
    if (!grid->obstacle_count) return;
    myr_tile last = {grid->columns - 1, grid->rows - 1};
    mark_neighbours(grid, (myr_tile){0, 0}, last);
    measure_nearness(grid, (myr_tile){0, 0}, last);
}

void myr_cost_grid_free(myr_cost_grid *grid) {
    myr_release(grid->tiles);
    free(grid->obstacles);
}

void myr_cost_grid_set_building(myr_cost_grid *grid, myr_tile low, myr_tile high, bool standing) {
    for (myr_tile tile = low; tile.y <= high.y; tile.y++) {
        for (tile.x = low.x; tile.x <= high.x; tile.x++) {
            uint8_t *bits = bits_of(grid, tile);
            myr_terrain terrain = *bits & MYR_GROUND_TERRAIN;
            if (!myr_terrain_is_passable(terrain) || standing == ((*bits & MYR_GROUND_BLOCKED) != 0))
                continue;
            *bits ^= MYR_GROUND_BLOCKED;
            if (terrain == MYR_OPEN) count_obstacles(grid, tile, standing ? 1 : -1);
        }
    }
    mark_neighbours(grid, (myr_tile){low.x - 1, low.y - 1}, (myr_tile){high.x + 1, high.y + 1});
    measure_nearness(grid, low, high);
}

myr_point myr_cost_grid_keep_clear(const myr_cost_grid *grid, myr_point point, myr_fixed margin) {
    myr_tile tile = myr_tile_at(point);
    if (!(myr_cost_grid_bits(grid, tile) & MYR_GROUND_BY_BLOCKED)) return point;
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

myr_point myr_cost_grid_line_end(const myr_cost_grid *grid, myr_point point) {
    return myr_cost_grid_keep_clear(grid, myr_cost_grid_clamp(grid, point), LINE_MARGIN + MYR_PX);
}

// A line seen along its longer axis, u, so that each strip across it holds three tiles at most.
typedef struct {
    int32_t low_u, high_u, low_v, last_u, last_v;
    int64_t slope;
    int32_t direction; // of travel along u
    int32_t tile_step_u, tile_step_v;
} sweep;

static sweep sweep_between(const myr_cost_grid *grid, myr_point from, myr_point to) {
    bool steep = abs(to.y - from.y) > abs(to.x - from.x);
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
        .tile_step_u = steep ? grid->columns : 1,
        .tile_step_v = steep ? 1 : grid->columns,
    };
}

static inline int32_t v_at(const sweep *line, int32_t u) {
    int32_t along = MYR_CLAMP(u, line->low_u, line->high_u) - line->low_u;
    return line->low_v + (int32_t)(line->slope * along >> SLOPE_SHIFT);
}

// Of the tiles that the square touches in one strip.
static inline uint8_t bits_in_strip(const myr_cost_grid *grid, const sweep *line, int32_t strip) {
    int32_t enter = v_at(line, strip * MYR_TILE - LINE_MARGIN);
    int32_t leave = v_at(line, (strip + 1) * MYR_TILE + LINE_MARGIN);
    int32_t first = MYR_MAX(MYR_MIN(enter, leave) - LINE_MARGIN, 0) >> MYR_TILE_SHIFT;
    int32_t last = MYR_MIN(MYR_MAX(enter, leave) + LINE_MARGIN, line->last_v) >> MYR_TILE_SHIFT;
    const uint8_t *tiles = &grid->tiles[(ptrdiff_t)strip * line->tile_step_u];
    ptrdiff_t step = line->tile_step_v;
    return tiles[first * step] | tiles[(first + last) / 2 * step] | tiles[last * step];
}

static inline uint8_t bits_under(const myr_cost_grid *grid, const sweep *line, int32_t strip) {
    int32_t v = MYR_MAX(v_at(line, strip * MYR_TILE + MYR_TILE / 2), 0) >> MYR_TILE_SHIFT;
    return grid->tiles[strip * line->tile_step_u + v * line->tile_step_v];
}

static myr_line blocked_at(const sweep *line, int32_t strip) {
    int32_t clear =
        line->direction > 0 ? strip * MYR_TILE - line->low_u : line->high_u - (strip + 1) * MYR_TILE;
    return (myr_line){.blocked = true,
                      .clear_share =
                          (double)MYR_MAX(clear - LINE_MARGIN, 0) / MYR_MAX(line->high_u - line->low_u, 1)};
}

myr_line myr_cost_grid_line(const myr_cost_grid *grid, myr_point from, myr_point to) {
    const sweep line = sweep_between(grid, from, to);
    int32_t low = MYR_MAX(line.low_u - LINE_MARGIN, 0) >> MYR_TILE_SHIFT;
    int32_t high = MYR_MIN(line.high_u + LINE_MARGIN, line.last_u) >> MYR_TILE_SHIFT;
    int32_t rough = 0;
    for (int32_t strip = line.direction > 0 ? low : high; strip >= low && strip <= high;) {
        // The square stays within a tile of the line, and the line strays a tile at most in each strip.
        uint8_t under = bits_under(grid, &line, strip);
        int32_t open_strips = NEAREST - 1 - (under >> NEARNESS_SHIFT);
        if (open_strips <= 0) {
            if (bits_in_strip(grid, &line, strip) & MYR_GROUND_BLOCKED) return blocked_at(&line, strip);
            rough += under & MYR_ROUGH;
        }
        strip += MYR_MAX(open_strips, 1) * line.direction;
    }
    return (myr_line){.clear_share = 1, .rough_share = rough ? (double)rough / (high - low + 1) : 0};
}
