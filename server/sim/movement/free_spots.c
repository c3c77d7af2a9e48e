// A flood fill over tiles, each of which gives the lattice's points that lie on it.
#include "server/sim/movement/free_spots.h"

#include "server/sim/movement/movement.h"

// For a large group, open ground is flooded in squares of tiles. Its edge is then that much rougher.
enum { SQUARE_SIDE = 4, LARGE_GROUP = 16384 };
#define IS_SQUARE (1U << 31) // in a queue, beside the square's first tile

typedef struct {
    const myr_cost_grid *grid;
    myr_point origin; // of the lattice, so far off the map that every point lies after it
    myr_fixed spacing;
    myr_point *spots;
    uint32_t found, wanted;
    bool takes_squares;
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

static uint32_t pack(myr_tile tile) {
    return (uint32_t)(tile.y << 16 | tile.x);
}

static bool is_open_square(const myr_cost_grid *grid, myr_tile corner) {
    if (corner.x + SQUARE_SIDE > grid->columns || corner.y + SQUARE_SIDE > grid->rows) return false;
    const uint8_t *tiles = &grid->pages[grid->page_of[myr_sector_of(grid, corner)] + myr_local_index(corner)];
    uint32_t all = 0, row;
    _Static_assert(sizeof row == SQUARE_SIDE, "a square's row is read as one word");
    for (size_t y = 0; y < SQUARE_SIDE; y++) {
        memcpy(&row, tiles + y * MYR_SECTOR_SIDE, sizeof row);
        all |= row;
    }
    return !(all & MYR_GROUND_BY_BLOCKED * 0x01010101U);
}

static void mark_square(flood *fill, myr_tile corner, bool is_flooded) {
    for (int32_t y = corner.y; y < corner.y + SQUARE_SIDE; y++)
        memset(&fill->is_flooded[index_of(fill, (myr_tile){corner.x, y})], is_flooded, SQUARE_SIDE);
}

static void enqueue(flood *fill, myr_tile tile) {
    myr_tile corner = {tile.x & -SQUARE_SIDE, tile.y & -SQUARE_SIDE};
    if (fill->takes_squares && is_open_square(fill->grid, corner)) {
        mark_square(fill, corner, true);
        fill->wide[fill->wide_count++] = pack(corner) | IS_SQUARE;
        return;
    }
    fill->is_flooded[index_of(fill, tile)] = true;
    if (is_narrow(fill->grid, tile))
        fill->narrow[fill->narrow_count++] = pack(tile);
    else
        fill->wide[fill->wide_count++] = pack(tile);
}

static inline void reach(flood *fill, myr_tile tile) {
    if (myr_cost_grid_holds(fill->grid, tile) && !fill->is_flooded[index_of(fill, tile)] &&
        myr_cost_grid_is_free(fill->grid, tile))
        enqueue(fill, tile);
}

static myr_tile unpack(uint32_t packed) {
    return (myr_tile){(int32_t)(packed & UINT16_MAX), (int32_t)((packed & ~IS_SQUARE) >> 16)};
}

// The first line of the lattice at or after a position.
static myr_fixed first_line(myr_fixed position, myr_fixed origin, myr_fixed spacing) {
    return position + spacing - 1 - (myr_fixed)((uint32_t)(position - origin - 1) % (uint32_t)spacing);
}

static void take_spots(flood *fill, myr_tile tile, int32_t side) {
    myr_point low = {tile.x * MYR_TILE, tile.y * MYR_TILE}, size = fill->grid->size;
    myr_point end = {MYR_MIN(low.x + side * MYR_TILE, size.x), MYR_MIN(low.y + side * MYR_TILE, size.y)};
    myr_fixed first_x = first_line(low.x, fill->origin.x, fill->spacing);
    bool is_open = !(myr_cost_grid_at(fill->grid, tile) & MYR_GROUND_BY_BLOCKED);
    for (myr_fixed y = first_line(low.y, fill->origin.y, fill->spacing); y < end.y; y += fill->spacing)
        for (myr_fixed x = first_x; x < end.x && fill->found < fill->wanted; x += fill->spacing)
            if (is_open || myr_cost_grid_has_room(fill->grid, (myr_point){x, y}))
                fill->spots[fill->found++] = (myr_point){x, y};
}

static void flood_from_square(flood *fill, myr_tile corner) {
    take_spots(fill, corner, SQUARE_SIDE);
    for (int32_t along = 0; along <= SQUARE_SIDE; along++) {
        reach(fill, (myr_tile){corner.x + along, corner.y - 1});
        reach(fill, (myr_tile){corner.x + SQUARE_SIDE, corner.y + along});
        reach(fill, (myr_tile){corner.x + along - 1, corner.y + SQUARE_SIDE});
        reach(fill, (myr_tile){corner.x - 1, corner.y + along - 1});
    }
}

static void flood_from_tile(flood *fill, myr_tile tile) {
    take_spots(fill, tile, 1);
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
                  .takes_squares = count >= LARGE_GROUP,
                  .is_flooded = sim->movement->is_flooded,
                  .wide = sim->movement->flooded,
                  .narrow = sim->movement->flooded + (size_t)grid->columns * (size_t)grid->rows + 1};
    reach(&fill, myr_tile_at(spots[0]));
    for (uint32_t wide = 0, narrow = 0;
         fill.found < count && (wide < fill.wide_count || narrow < fill.narrow_count);) {
        uint32_t next = wide < fill.wide_count ? fill.wide[wide++] : fill.narrow[narrow++];
        (next & IS_SQUARE ? flood_from_square : flood_from_tile)(&fill, unpack(next));
    }
    for (uint32_t i = 0; i < fill.wide_count; i++) {
        if (fill.wide[i] & IS_SQUARE)
            mark_square(&fill, unpack(fill.wide[i]), false);
        else
            fill.is_flooded[index_of(&fill, unpack(fill.wide[i]))] = false;
    }
    for (uint32_t i = 0; i < fill.narrow_count; i++)
        fill.is_flooded[index_of(&fill, unpack(fill.narrow[i]))] = false;
    return fill.found == count;
}
