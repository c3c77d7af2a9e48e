// Units as columns, for server and client alike. A row number holds until the next sort; an id for life.
#pragma once

#include "shared/base/error.h"
#include "shared/base/limits.h"
#include "shared/world/grid.h"

// A slot in the low bits, and above it a generation that is never zero. Zero means no unit.
typedef uint32_t myr_id;
#define MYR_SLOT_BITS 22

static inline uint32_t myr_id_slot(myr_id id) {
    return id & ((1U << MYR_SLOT_BITS) - 1);
}

#define MYR_CONTROL_GROUPS 10
#define MYR_HEALTH_POINT 256 // one point of a definition's health, in the health column

// The flags column: kind (8 bits), player (4), team (4), control groups (10), then flags.
enum {
    MYR_FLAGS_PLAYER_SHIFT = 8,
    MYR_FLAGS_TEAM_SHIFT = 12,
    MYR_FLAGS_GROUP_SHIFT = 16,
    MYR_FLAGS_KIND = 0xff,
    MYR_FLAGS_PLAYER = 15 << MYR_FLAGS_PLAYER_SHIFT,
    MYR_FLAGS_TEAM = 15 << MYR_FLAGS_TEAM_SHIFT,
    MYR_SELECTED = 1 << 26,
    MYR_UNFINISHED = 1 << 27, // a building site: it neither fires nor works
    MYR_HOLDING_FIRE = 1 << 28,
    MYR_BUSY = 1 << 29,       // has an order
    MYR_MANOEUVRES = 1 << 30, // its stance: when idle, it goes for those who fire on it
};
// Its kind flies. As the sign bit, it lets one comparison test for an enemy at the same height.
#define MYR_AIRBORNE (1U << 31)

_Static_assert(MYR_MAX_PLAYERS == 16,
               "a player and a team have four bits each in the flags, and a team one bit of a myr_team_mask");

static inline uint32_t myr_unit_flags(uint32_t kind, uint32_t player, uint32_t team) {
    return kind | player << MYR_FLAGS_PLAYER_SHIFT | team << MYR_FLAGS_TEAM_SHIFT;
}

static inline uint32_t myr_flags_kind(uint32_t flags) {
    return flags & MYR_FLAGS_KIND;
}

static inline uint32_t myr_flags_player(uint32_t flags) {
    return (flags & MYR_FLAGS_PLAYER) >> MYR_FLAGS_PLAYER_SHIFT;
}

static inline uint32_t myr_flags_team(uint32_t flags) {
    return (flags & MYR_FLAGS_TEAM) >> MYR_FLAGS_TEAM_SHIFT;
}

// The motion column: the hull's angle, and above it the speed along it in myr_fixed per tick.
static inline uint32_t myr_motion(myr_angle heading, myr_fixed speed) {
    return heading | (uint32_t)speed << 16;
}

static inline myr_angle myr_motion_heading(uint32_t motion) {
    return (myr_angle)motion;
}

static inline myr_fixed myr_motion_speed(uint32_t motion) {
    return (myr_fixed)(motion >> 16);
}

// The step column: how far the unit really went in the last tick, pushes included, as two 16-bit halves.
#define MYR_STEP_SHIFT 2

static inline uint32_t myr_step(myr_point moved) {
    return (uint16_t)(moved.x >> MYR_STEP_SHIFT) | (uint32_t)(moved.y >> MYR_STEP_SHIFT) << 16;
}

static inline myr_point myr_step_moved(uint32_t step) {
    return (myr_point){(int16_t)step * (1 << MYR_STEP_SHIFT), (int16_t)(step >> 16) * (1 << MYR_STEP_SHIFT)};
}

// A gun word: the turret's angle in the world, then a flag, then the ticks until it is loaded.
enum {
    MYR_GUN_ENGAGED = 1 << 16, // its target is in range; otherwise it only watches it
    MYR_GUN_RELOAD_SHIFT = 17,
    MYR_GUN_RELOAD_BITS = 15,
};

typedef struct {
    uint32_t gun;
    myr_id target;
} myr_turret;

// Every column is 32 bits wide, so that one routine sorts them all.
enum { MYR_PUBLIC_COLUMNS = 9, MYR_UNIT_COLUMNS = 12 };

typedef struct myr_sorter myr_sorter;

typedef struct {
    uint32_t count, capacity;
    union {
        struct {
            myr_fixed *x, *y;
            myr_id *id;
            uint32_t *flags, *motion, *step;
            int32_t *health;
            uint32_t *gun, *target_row; // the first turret
            // Known to the simulation alone.
            myr_fixed *waypoint_x, *waypoint_y;
            uint32_t *drive;
        };
        uint32_t *columns[MYR_UNIT_COLUMNS];
    };
    uint32_t column_count;

    // Further turrets, by slot: few kinds have them, so they stay out of the sort.
    myr_turret *more_turrets;
    uint32_t more_per_unit, more_slots_used;

    uint32_t *row_of_slot;
    uint32_t slot_count;
    bool index_is_stale;
    bool defer_index; // sorting leaves the index stale, for myr_units_index to mend when it is needed

    myr_grid grid;
    myr_sorter *sorter;
} myr_units;

typedef struct {
    myr_point map_size;
    uint32_t capacity;    // rows
    uint32_t slot_count;  // ids' slots lie below this; zero: any slot
    uint32_t max_turrets; // on any kind
    bool simulated;       // adds the simulation's columns
    bool disable_simd;
} myr_units_config;

void myr_units_init(myr_units *units, const myr_units_config *config);
void myr_units_free(myr_units *units);
void myr_units_clear(myr_units *units);
// Makes room for at least so many slots. Only while there are no units.
void myr_units_widen_slots(myr_units *units, uint32_t slot_count);
// Copies the public columns, the turrets and the grid, and leaves the copy's index stale.
void myr_units_copy(myr_units *to, const myr_units *from, myr_workers *workers);

// Appends a row that is zero but for its id and position. The grid learns of it at the next sort.
uint32_t myr_units_add(myr_units *units, myr_id id, myr_point at);
// The row stays, with a zero id and off the map, until the next sort closes the gap.
void myr_units_remove(myr_units *units, uint32_t row);
// Sorts the rows by cell, after positions (which must lie on the map) have changed. Keeps `target_row` true.
void myr_units_sort(myr_units *units, myr_workers *workers);
// Neighbouring slots belong to rows far apart, so threads would fight over a smaller index's cache lines.
enum { MYR_SHARED_INDEX_ROWS = 1 << 18 };
// Makes myr_units_row usable; free when it already is.
void myr_units_index(myr_units *units, myr_workers *workers);

// MYR_NO_ROW for any id that is not a living unit's.
static inline uint32_t myr_units_row(const myr_units *units, myr_id id) {
    MYR_ASSERT(!units->index_is_stale);
    if (!id || myr_id_slot(id) >= units->slot_count) return MYR_NO_ROW;
    uint32_t row = units->row_of_slot[myr_id_slot(id)];
    return row < units->count && units->id[row] == id ? row : MYR_NO_ROW;
}

static inline myr_point myr_unit_at(const myr_units *units, uint32_t row) {
    return (myr_point){units->x[row], units->y[row]};
}

static inline myr_turret *myr_more_turrets_of(const myr_units *units, myr_id id) {
    return units->more_turrets + (size_t)myr_id_slot(id) * units->more_per_unit;
}

static inline myr_turret myr_unit_turret(const myr_units *units, uint32_t row, uint32_t mount) {
    if (!mount) {
        uint32_t target = units->target_row[row];
        return (myr_turret){units->gun[row], target == MYR_NO_ROW ? 0 : units->id[target]};
    }
    if (mount > units->more_per_unit || myr_id_slot(units->id[row]) >= units->more_slots_used)
        return (myr_turret){0};
    return myr_more_turrets_of(units, units->id[row])[mount - 1];
}

// For mounts after the first, which lives in `gun` and `target_row`.
static inline void myr_unit_set_turret(myr_units *units, uint32_t row, uint32_t mount, myr_turret turret) {
    MYR_ASSERT(mount && mount <= units->more_per_unit);
    uint32_t slot = myr_id_slot(units->id[row]);
    if (slot >= units->more_slots_used) units->more_slots_used = slot + 1;
    myr_more_turrets_of(units, units->id[row])[mount - 1] = turret;
}
