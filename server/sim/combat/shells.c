#include "server/sim/combat/shells.h"

#include "shared/base/memory.h"

_Static_assert(MYR_MAX_FLIGHT_TICKS < 1 << MYR_STAMP_TICK_BITS, "a stamp must tell a shell's age");
_Static_assert(MYR_MAX_RANGE < 1 << MYR_COURSE_DISTANCE_BITS, "a course must hold any distance");

void myr_shells_init(myr_shells *shells, myr_point map_size, uint32_t capacity, bool disable_simd) {
    *shells = (myr_shells){.capacity = capacity};
    for (uint32_t column = 0; column < MYR_SHELL_COLUMNS; column++)
        shells->columns[column] = MYR_RESERVE(uint32_t, capacity);
    myr_grid_init(&shells->grid, map_size, 0);
    shells->sorter = myr_sorter_create(&shells->grid, (myr_sorter_config){.capacity = capacity,
                                                                          .column_count = MYR_SHELL_COLUMNS,
                                                                          .strips_only = true,
                                                                          .disable_simd = disable_simd});
}

void myr_shells_free(myr_shells *shells) {
    for (uint32_t column = 0; column < MYR_SHELL_COLUMNS; column++) myr_release(shells->columns[column]);
    myr_grid_free(&shells->grid);
    myr_sorter_destroy(shells->sorter);
}

void myr_shells_set(myr_shells *shells, uint32_t row, const myr_shot *shot, uint32_t team) {
    shells->x[row] = shot->from.x;
    shells->y[row] = shot->from.y;
    shells->course[row] = shot->angle | (uint32_t)shot->distance_px << MYR_COURSE_DISTANCE_SHIFT |
                          (shot->at_aircraft ? MYR_AIRBORNE : 0);
    shells->stamp[row] = myr_unit_flags(shot->kind, shot->player, team) |
                         (uint32_t)shot->mount << MYR_STAMP_MOUNT_SHIFT | shot->tick << MYR_STAMP_TICK_SHIFT;
    shells->source[row] = shot->source;
}

void myr_shells_sort(myr_shells *shells, myr_workers *workers) {
    shells->count = myr_sort_rows(shells->sorter, &shells->grid, shells->columns, shells->count, workers);
}
