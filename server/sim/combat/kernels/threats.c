// Behind the lines nobody is in sight. One look at the team masks shows that for all the turrets of a strip,
// and spares each its own search.
#include "server/sim/combat/kernels/kernels.h"

#include "server/sim/world/kernels/lanes.h"

enum {
    BLOCKS_WORTH_A_SEARCH = 32,
    // Along the widest map, with the longest sight on either side and room for whole batches.
    MOST_BLOCKS =
        ((MYR_MAX_MAP_TILES * MYR_TILE_PX + 2 * MYR_MAX_RANGE) >> (MYR_BLOCK_SHIFT - MYR_FIXED_SHIFT)) +
        8 * MYR_LANES + 8,
};

// Fills `near`, from the box's first block on, with the teams that may be within the radius of each of its
// blocks. The masks are summed down the strips and then along them, sixteen at a time.
static void map_teams_near(const myr_grid *grid, myr_box box, myr_fixed radius, myr_team_mask *near) {
    enum { AT_ONCE = 2 * MYR_LANES };
    uint32_t margin = (uint32_t)(radius >> MYR_BLOCK_SHIFT) + 1;
    myr_span own = myr_grid_blocks_between(grid, box.low.x, box.high.x);
    myr_span seen = {own.begin - MYR_MIN(own.begin, margin),
                     MYR_MIN(own.end + margin, grid->blocks_per_strip)};
    myr_span strips = {myr_grid_strip_at(grid, box.low.y - radius),
                       myr_grid_strip_at(grid, box.high.y + radius) + 1};

    myr_team_mask *summed = near + margin - (own.begin - seen.begin);
    memset(near, 0, (size_t)(summed - near) * sizeof *near);
    for (uint32_t block = seen.begin; block < seen.end; block += AT_ONCE) {
        myr_i32w teams = {0};
        for (uint32_t strip = strips.begin; strip < strips.end; strip++)
            teams |= myr_load(myr_grid_blocks(grid, strip) + block);
        myr_store(summed + (block - seen.begin), teams);
    }
    memset(summed + (seen.end - seen.begin), 0, (own.end + margin - seen.end) * sizeof *near);
    for (uint32_t block = 0; block < own.end - own.begin; block += AT_ONCE) {
        myr_i32w teams = {0};
        for (uint32_t step = 0; step <= 2 * margin; step++) teams |= myr_load(near + block + step);
        myr_store(near + block, teams);
    }
}

// For the searchers of one strip. Copies those that may see an enemy to `kept`, and counts them.
static uint32_t sift_strip(const myr_sim *sim, const myr_turret_table *turrets, const uint32_t *rows,
                           uint32_t count, uint32_t *kept) {
    const myr_grid *grid = &sim->frame.units.grid;
    const myr_fixed *xs = turrets->x, *reaches = sim->tables.turrets[turrets->mount].search_radius;
    const uint32_t *unit_flags = turrets->flags;
    myr_fixed left = INT32_MAX, right = 0, radius = 0, top = turrets->y[rows[0]] & -(1 << MYR_STRIP_SHIFT);
    for (uint32_t i = 0; i < count; i++) {
        left = MYR_MIN(left, xs[rows[i]]);
        right = MYR_MAX(right, xs[rows[i]]);
        radius = MYR_MAX(radius, reaches[myr_flags_kind(unit_flags[rows[i]])]);
    }
    myr_span blocks = myr_grid_blocks_between(grid, left, right);
    if (blocks.end - blocks.begin > BLOCKS_WORTH_A_SEARCH * count) {
        memmove(kept, rows, count * sizeof *rows);
        return count;
    }
    myr_team_mask near[MOST_BLOCKS];
    map_teams_near(grid, (myr_box){{left, top}, {right, top + (1 << MYR_STRIP_SHIFT) - 1}}, radius, near);
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = kept[kept_count] = rows[i];
        kept_count += (near[(uint32_t)(xs[row] >> MYR_BLOCK_SHIFT) - blocks.begin] &
                       ~(1U << myr_flags_team(unit_flags[row]))) != 0;
    }
    return kept_count;
}

uint32_t MYR_WIDE(myr_keep_threatened)(const myr_sim *sim, const myr_turret_table *turrets, uint32_t *list,
                                       uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        myr_fixed strip = turrets->y[list[first]] >> MYR_STRIP_SHIFT;
        while (end < count && turrets->y[list[end]] >> MYR_STRIP_SHIFT == strip) end++;
        kept += sift_strip(sim, turrets, list + first, end - first, list + kept);
    }
    return kept;
}
