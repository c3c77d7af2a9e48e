// Shells in flight. A row never changes: where a shell is follows from where and when it was fired.
// Rows are kept by the strip that they were fired from, so that they meet the units in memory order.
#pragma once

#include "shared/world/frame.h"
#include "shared/world/sorter.h"

// The stamp column: the low half of the source's flags, the mount, then the low bits of the shot's tick.
enum {
    MYR_STAMP_MOUNT_SHIFT = 16,
    MYR_STAMP_MOUNT_BITS = 4,
    MYR_STAMP_TICK_SHIFT = 20,
    MYR_STAMP_TICK_BITS = 12,
    MYR_SHELL_COLUMNS = 5
};

enum { MYR_COURSE_DISTANCE_SHIFT = 16, MYR_COURSE_DISTANCE_BITS = 15 };

typedef struct {
    uint32_t count, capacity;
    union {
        struct {
            myr_fixed *x, *y;
            uint32_t
                *course; // the angle, the distance in px, and MYR_AIRBORNE if it was fired at an aircraft
            uint32_t *stamp;
            myr_id *source;
        };
        uint32_t *columns[MYR_SHELL_COLUMNS];
    };
    myr_grid grid;
    myr_sorter *sorter;
} myr_shells;

// What an impact does to a hull.
typedef struct {
    uint32_t row; // MYR_NO_ROW if it met none
    uint16_t hit_box;
    bool in_the_air;
} myr_hit;

static inline uint32_t myr_stamp_mount(uint32_t stamp) {
    return stamp >> MYR_STAMP_MOUNT_SHIFT & ((1 << MYR_STAMP_MOUNT_BITS) - 1);
}

void myr_shells_init(myr_shells *shells, myr_point map_size, uint32_t capacity, bool disable_simd);
void myr_shells_free(myr_shells *shells);
void myr_shells_set(myr_shells *shells, uint32_t row, const myr_shot *shot, uint32_t team);
void myr_shells_sort(myr_shells *shells, myr_workers *workers);
