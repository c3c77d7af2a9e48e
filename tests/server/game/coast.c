#include "tests/server/game/coast.h"

#include "tests/support/scratch.h"

enum { COLUMNS = 100, ROWS = 64 };

void coast_write(void) {
    myr_writer text = {0};
    myr_write_format(&text, "type octile\nheight %d\nwidth %d\nmap\n", ROWS, COLUMNS);
    for (int row = 0; row < ROWS; row++) {
        for (int x = 0; x < COLUMNS * MYR_TILE_PX; x += MYR_TILE_PX)
            myr_write_u8(&text, x < SHORE_PX ? 'W' : x == WALL_PX ? '@' : '.');
        myr_write_u8(&text, '\n');
    }
    myr_write_u8(&text, 0);
    myr_scratch_write("coast.map", (const char *)text.data);
    myr_writer_free(&text);
}

static myr_point place_of(const char *tag) {
    uint32_t row = arena_row(tag);
    cr_assert_neq(row, MYR_NO_ROW, "%s is gone", tag);
    return myr_unit_at(&arena.frame->units, row);
}

double coast_x(const char *tag) {
    return myr_to_px(place_of(tag).x);
}

double coast_y(const char *tag) {
    return myr_to_px(place_of(tag).y);
}
