// A flood fill over tiles, each of which gives the lattice's points that lie on it.
#include "server/sim/movement/free_spots.h"

#include "server/sim/movement/movement.h"

typedef struct {
    const myr_cost_grid *grid;
    myr_point origin; // of the lattice, so far off the map that every point lies after it
    myr_fixed spacing;
    myr_point *spots;
    uint32_t found, wanted;
    bool *is_flooded;
    // Two queues of tiles. A group spills through the narrowest gaps, and so plugs them, only if it must.
    uint32_t *wide, *narrow, wide_count, narrow_count;
} flood;

static uint32_t index_of(const flood *fill, myr_tile tile) {
    return (uint32_t)(tile.y * fill->grid->columns + tile.x);
}

static bool is_narrow(const myr_cost_grid *grid, myr_tile tile) {
    if (!(myr_cost_grid_at(grid, tile) & MYR_GROUND_BY_BLOCKED)) return false;
    return (!myr_cost_grid_is_free(grid, (myr_tile){tile.x - 1, tile.y}) &&
            !myr_cost_grid_is_free(grid, (myr_tile){tile.x + 1, tile.y})) ||
           (!myr_cost_grid_is_free(grid, (myr_tile){tile.x, tile.y - 1}) &&
            !myr_cost_grid_is_free(grid, (myr_tile){tile.x, tile.y + 1}));
}

static inline void reach(flood *fill, myr_tile tile) {
    if (!myr_cost_grid_holds(fill->grid, tile) || fill->is_flooded[index_of(fill, tile)] ||
        !myr_cost_grid_is_free(fill->grid, tile))
        return;
    fill->is_flooded[index_of(fill, tile)] = true;
    uint32_t packed = (uint32_t)(tile.y << 16 | tile.x);
    if (is_narrow(fill->grid, tile))
        fill->narrow[fill->narrow_count++] = packed;
    else
        fill->wide[fill->wide_count++] = packed;
}

static myr_tile unpack(uint32_t packed) {
    return (myr_tile){(int32_t)(packed & UINT16_MAX), (int32_t)(packed >> 16)};
}

// The first line of the lattice at or after a position.
static myr_fixed first_line(myr_fixed position, myr_fixed origin, myr_fixed spacing) {
    return position + spacing - 1 - (myr_fixed)((uint32_t)(position - origin - 1) % (uint32_t)spacing);
}

static void take_spots(flood *fill, myr_tile tile) {
    myr_point low = {tile.x * MYR_TILE, tile.y * MYR_TILE}, size = fill->grid->size;
    myr_point end = {MYR_MIN(low.x + MYR_TILE, size.x), MYR_MIN(low.y + MYR_TILE, size.y)};
    myr_fixed first_x = first_line(low.x, fill->origin.x, fill->spacing);
    bool is_open = !(myr_cost_grid_at(fill->grid, tile) & MYR_GROUND_BY_BLOCKED);
    for (myr_fixed y = first_line(low.y, fill->origin.y, fill->spacing); y < end.y; y += fill->spacing)
        for (myr_fixed x = first_x; x < end.x && fill->found < fill->wanted; x += fill->spacing)
            if (is_open || myr_cost_grid_has_room(fill->grid, (myr_point){x, y}))
                fill->spots[fill->found++] = (myr_point){x, y};
}

// Away from walls and edges, every neighbour is free and wide.
static void flood_open_ground(flood *fill, myr_tile tile) {
    static const myr_tile steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}};
    bool *here = &fill->is_flooded[index_of(fill, tile)];
    uint32_t *queue = fill->wide, count = fill->wide_count;
    const ptrdiff_t columns = fill->grid->columns;
#pragma GCC unroll 8
    for (size_t i = 0; i < MYR_COUNT_OF(steps); i++) {
        bool *is_flooded = here + steps[i].y * columns + steps[i].x;
        queue[count] = (uint32_t)((tile.y + steps[i].y) << 16 | (tile.x + steps[i].x));
        count += !*is_flooded;
        *is_flooded = true;
    }
    fill->wide_count = count;
}

static void flood_from(flood *fill, myr_tile tile) {
    take_spots(fill, tile);
    const myr_cost_grid *grid = fill->grid;
    if (myr_cost_grid_at(grid, tile) >> MYR_NEARNESS_SHIFT < MYR_NEAREST - 2 && tile.x && tile.y &&
        tile.x < grid->columns - 1 && tile.y < grid->rows - 1) {
        flood_open_ground(fill, tile);
        return;
    }
    reach(fill, (myr_tile){tile.x + 1, tile.y});
    reach(fill, (myr_tile){tile.x, tile.y + 1});
    reach(fill, (myr_tile){tile.x - 1, tile.y});
    reach(fill, (myr_tile){tile.x, tile.y - 1});
    // Diagonal steps make the shape square, but may not cut a corner.
    if (myr_cost_grid_at(fill->grid, tile) & MYR_GROUND_BY_BLOCKED) return;
    reach(fill, (myr_tile){tile.x + 1, tile.y + 1});
    reach(fill, (myr_tile){tile.x - 1, tile.y - 1});
    reach(fill, (myr_tile){tile.x - 1, tile.y + 1});
    reach(fill, (myr_tile){tile.x + 1, tile.y - 1});
}

bool myr_find_free_spots(myr_sim *sim, const myr_cost_grid *grid, myr_fixed spacing, myr_point *spots,
                         uint32_t count) {
    if ((double)count * spacing * spacing > (double)grid->free_count * MYR_TILE * MYR_TILE) return false;
    flood fill = {grid,
                  {spots[0].x % spacing - spacing, spots[0].y % spacing - spacing},
                  spacing,
                  spots,
                  .wanted = count,
                  .is_flooded = sim->movement->is_flooded,
                  .wide = sim->movement->flooded,
                  .narrow = sim->movement->flooded + (size_t)grid->columns * (size_t)grid->rows + 1};
    reach(&fill, myr_tile_at(spots[0]));
    for (uint32_t wide = 0, narrow = 0;
         fill.found < count && (wide < fill.wide_count || narrow < fill.narrow_count);)
        flood_from(&fill, unpack(wide < fill.wide_count ? fill.wide[wide++] : fill.narrow[narrow++]));
    for (uint32_t i = 0; i < fill.wide_count; i++)
        fill.is_flooded[index_of(&fill, unpack(fill.wide[i]))] = false;
    for (uint32_t i = 0; i < fill.narrow_count; i++)
        fill.is_flooded[index_of(&fill, unpack(fill.narrow[i]))] = false;
    return fill.found == count;
}
