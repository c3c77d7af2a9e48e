#include "shared/world/radar.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

// The finest squares are as wide as the grid's blocks, whose masks already say which teams are in them.
enum { SIDE_SHIFT = MYR_BLOCK_SHIFT, SIDE = 1 << SIDE_SHIFT, STRIPS_PER_SQUARE = SIDE >> MYR_STRIP_SHIFT };
// A packed square is its column, its row, and one more than the times that its side has been doubled.
enum { PLACE_BITS = 10, PLACE_MASK = (1 << PLACE_BITS) - 1, MOST_DOUBLINGS = PLACE_BITS };
_Static_assert((MYR_MAX_MAP_TILES << MYR_TILE_SHIFT) >> SIDE_SHIFT <= 1 << PLACE_BITS, "any place must fit");

enum { COVERED = 1 << 0, OCCUPIED = 1 << 1, CONTACT = COVERED | OCCUPIED };

struct myr_radar {
    uint32_t columns, rows;
    uint8_t *squares;
};

myr_box myr_radar_square(uint32_t packed) {
    uint32_t doublings = MYR_MIN((packed >> 2 * PLACE_BITS) - 1, (uint32_t)MOST_DOUBLINGS);
    myr_point low = {(myr_fixed)((packed << doublings & PLACE_MASK) << SIDE_SHIFT),
                     (myr_fixed)((packed >> PLACE_BITS << doublings & PLACE_MASK) << SIDE_SHIFT)};
    myr_fixed across = (SIDE << doublings) - 1;
    return (myr_box){low, {low.x + across, low.y + across}};
}

myr_radar *myr_radar_create(myr_point map_size) {
    myr_radar *radar = MYR_NEW(myr_radar);
    radar->columns = (uint32_t)((map_size.x - 1) >> SIDE_SHIFT) + 1;
    radar->rows = (uint32_t)((map_size.y - 1) >> SIDE_SHIFT) + 1;
    radar->squares = MYR_RESERVE(uint8_t, (size_t)radar->columns * radar->rows);
    return radar;
}

void myr_radar_destroy(myr_radar *radar) {
    if (!radar) return;
    myr_release(radar->squares);
    free(radar);
}

static uint8_t *row_of(const myr_radar *radar, uint32_t row) {
    return radar->squares + (size_t)row * radar->columns;
}

// The squares along one axis whose middles lie within `reach` of a position.
static myr_span squares_within(myr_fixed position, int64_t reach, uint32_t count) {
    int64_t first = (position - reach + SIDE / 2 - 1) >> SIDE_SHIFT,
            end = (position + reach + SIDE / 2) >> SIDE_SHIFT;
    return (myr_span){(uint32_t)MYR_CLAMP(first, 0, count), (uint32_t)MYR_CLAMP(end, 0, count)};
}

static void cover(const myr_radar *radar, myr_point at, int64_t range) {
    myr_span rows = squares_within(at.y, range, radar->rows);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        int64_t down = (int64_t)row * SIDE + SIDE / 2 - at.y;
        myr_span columns =
            squares_within(at.x, (int64_t)sqrt((double)(range * range - down * down)), radar->columns);
        memset(row_of(radar, row) + columns.begin, COVERED, columns.end - columns.begin);
    }
}

bool myr_radar_begin(myr_radar *radar, const myr_frame *frame, uint32_t team) {
    const myr_units *units = &frame->units;
    const uint32_t working = myr_unit_flags(0, 0, team);
    bool has_radar = false;
    MYR_FOR_FILLED_STRIPS(strip, &units->grid, 0, units->grid.strip_count) {
        if (!(units->grid.strip_teams[strip] >> team & 1)) continue;
        for (myr_span rows = myr_grid_rows(&units->grid, strip); rows.begin < rows.end; rows.begin++) {
            uint32_t flags = units->flags[rows.begin];
            float range = frame->defs->kinds[myr_flags_kind(flags)].radar;
            if (range <= 0 || (flags & (MYR_FLAGS_TEAM | MYR_UNFINISHED)) != working) continue;
            if (!has_radar) memset(radar->squares, 0, (size_t)radar->columns * radar->rows);
            has_radar = true;
            cover(radar, myr_unit_at(units, rows.begin), myr_from_px(range));
        }
    }
    return has_radar;
}

void myr_radar_note_enemy(myr_radar *radar, myr_point at) {
    uint32_t column = MYR_MIN((uint32_t)at.x >> SIDE_SHIFT, radar->columns - 1),
             row = MYR_MIN((uint32_t)at.y >> SIDE_SHIFT, radar->rows - 1);
    row_of(radar, row)[column] |= OCCUPIED;
}

// False if they do not all fit.
static bool list_contacts(const myr_radar *radar, uint32_t doublings, myr_radar_contacts *contacts) {
    uint32_t count = 0;
    *contacts = (myr_radar_contacts){0};
    for (uint32_t row = 0; row << doublings < radar->rows; row++) {
        for (uint32_t column = 0; column << doublings < radar->columns; column++) {
            if (row_of(radar, row)[column] != CONTACT) continue;
            if (count == MYR_MAX_RADAR_CONTACTS) return false;
            contacts->squares[count++] = ((doublings + 1) << PLACE_BITS | row) << PLACE_BITS | column;
        }
    }
    return true;
}

// Four squares become one, in place: none is written before it has been read.
static void double_squares(const myr_radar *radar, uint32_t doublings) {
    for (uint32_t row = 0; row << doublings < radar->rows; row++) {
        for (uint32_t column = 0; column << doublings < radar->columns; column++) {
            bool is_contact = row_of(radar, row)[column] == CONTACT;
            row_of(radar, row)[column] = 0;
            if (is_contact) row_of(radar, row / 2)[column / 2] = CONTACT;
        }
    }
}

void myr_radar_end(myr_radar *radar, myr_radar_contacts *contacts) {
    for (uint32_t doublings = 0; !list_contacts(radar, doublings, contacts); doublings++)
        double_squares(radar, doublings);
}

void myr_radar_sweep(myr_radar *radar, const myr_frame *frame, uint32_t team, myr_radar_contacts *contacts) {
    *contacts = (myr_radar_contacts){0};
    if (!frame->fog || !myr_radar_begin(radar, frame, team)) return;
    const myr_grid *grid = &frame->units.grid;
    MYR_FOR_FILLED_STRIPS(strip, grid, 0, grid->strip_count) {
        const myr_team_mask *teams = myr_grid_blocks(grid, strip);
        for (uint32_t block = grid->marked_blocks[strip].begin;
             block < MYR_MIN(grid->marked_blocks[strip].end, radar->columns); block++)
            if (teams[block] & ~(1U << team)) row_of(radar, strip / STRIPS_PER_SQUARE)[block] |= OCCUPIED;
    }
    myr_radar_end(radar, contacts);
}
