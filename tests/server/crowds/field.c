#include "tests/server/crowds/field.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/scratch.h"

enum { MOST_TILES = 256, LOOK_EVERY_TICKS = 30, ROOM_PX = 130 };

static struct {
    char text[MOST_TILES * (MOST_TILES + 1) + 64];
    char *tiles;
    size_t columns, rows;
} map;

void field_clear(uint32_t columns, uint32_t rows) {
    cr_assert(columns <= MOST_TILES && rows <= MOST_TILES);
    map.tiles = map.text +
                snprintf(map.text, sizeof map.text, "type octile\nheight %u\nwidth %u\nmap\n", rows, columns);
    map.columns = columns;
    map.rows = rows;
    memset(map.tiles, '\n', (map.columns + 1) * rows);
    map.tiles[(map.columns + 1) * rows] = '\0';
    field_fill(0, 0, columns - 1, rows - 1, '.');
}

void field_fill(uint32_t left, uint32_t top, uint32_t right, uint32_t bottom, char letter) {
    cr_assert(right < map.columns && bottom < map.rows);
    for (size_t row = top; row <= bottom; row++)
        memset(map.tiles + row * (map.columns + 1) + left, letter, right - left + 1);
}

void field_open_with(const char *keys, const char *units, const char *orders) {
    myr_scratch_write("field.map", map.text);
    arena_open_file("%s 'map': 'field.map', 'units': [%s], 'orders': [%s]", keys, units, orders);
}

void field_open(const char *units, const char *orders) {
    field_open_with("", units, orders);
}

void field_open_in_fog(const char *units, const char *orders) {
    field_open_with("'fog': true,", units, orders);
}

static bool is_cramped(uint32_t row) {
    const myr_units *units = &arena.frame->units;
    myr_box box = myr_box_around(myr_unit_at(units, row), ROOM_PX * MYR_PX);
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t other = walk.span.begin; other < walk.span.end; other++)
            if (other != row && apart(place_of_row(row), place_of_row(other)) < ROOM_PX) return true;
    return false;
}

double run_to_rest(uint32_t most_ticks) {
    const myr_units *units = &arena.frame->units;
    uint32_t end = arena.frame->tick + most_ticks;
    double worst = 0;
    do {
        cr_assert_lt(arena.frame->tick, end, "%u are still busy, and %u move", count_busy(), count_moving());
        arena_run(LOOK_EVERY_TICKS);
        uint32_t cramped = 0;
        for (uint32_t row = 0; row < units->count; row++) cramped += is_cramped(row);
        worst = fmax(worst, (double)cramped / units->count);
    } while (count_busy() || count_moving());
    return worst;
}

place place_of_row(uint32_t row) {
    return (place){myr_to_px(arena.frame->units.x[row]), myr_to_px(arena.frame->units.y[row])};
}

static bool has_tag(uint32_t row, const char *tag) {
    return strcmp(myr_sim_tag(arena.sim, arena.frame->units.id[row]), tag) == 0;
}

place centre_of(const char *tag) {
    place sum = {0};
    uint32_t count = 0;
    for (uint32_t row = 0; row < arena.frame->units.count; row++) {
        if (!has_tag(row, tag)) continue;
        sum.x += place_of_row(row).x;
        sum.y += place_of_row(row).y;
        count++;
    }
    cr_assert(count, "nobody is tagged %s", tag);
    return (place){sum.x / count, sum.y / count};
}

double apart(place a, place b) {
    return hypot(a.x - b.x, a.y - b.y);
}

uint32_t count_within(const char *tag, place centre, double radius) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        count += has_tag(row, tag) && apart(place_of_row(row), centre) <= radius;
    return count;
}

uint32_t count_beyond_x(const char *tag, double x) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        count += has_tag(row, tag) && place_of_row(row).x > x;
    return count;
}

uint32_t count_busy(void) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        count += (arena.frame->units.flags[row] & MYR_BUSY) != 0;
    return count;
}

uint32_t count_moving(void) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < arena.frame->units.count; row++) count += arena.frame->units.step[row] != 0;
    return count;
}

uint64_t shots(void) {
    return myr_sim_totals(arena.sim).shots;
}

bool lives(const char *tag) {
    return arena_row(tag) != MYR_NO_ROW;
}

double nearest_pass(const char *tag, place point, uint32_t ticks) {
    double nearest = INFINITY;
    for (uint32_t tick = 0; tick < ticks; tick += 5) {
        arena_run(5);
        nearest = fmin(nearest, apart(centre_of(tag), point));
    }
    return nearest;
}
