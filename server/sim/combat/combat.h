// Finding targets, firing, shells in flight, damage and deaths.
#pragma once

#include "server/sim/combat/shadows.h"
#include "server/sim/combat/shells.h"
#include "server/sim/world/rows.h"

enum { MYR_SHOT_BUFFER = 128, MYR_TURRET_COLUMNS = 7, MYR_RECENT_WALLS = 4 };

// The turrets on one mount, as columns. For the first mount they are the units' own.
typedef struct {
    uint32_t mount;
    myr_fixed *x, *y;
    uint32_t *id, *flags, *motion, *gun, *target_row;
} myr_turret_table;

typedef struct {
    myr_span rows;
    uint32_t tick; // plus one
} myr_cleared_rows;

// One worker's memory for the length of a job.
typedef struct {
    _Alignas(64) myr_work_counts work;
    uint32_t hits;
    uint32_t rows[MYR_JOB_ROOM];
    uint32_t owner_rows[MYR_JOB_ROOM], turret_columns[MYR_TURRET_COLUMNS][MYR_JOB_ROOM]; // for further mounts
    myr_shot shots[MYR_SHOT_BUFFER];
    uint32_t shot_count;
    uint32_t *words;           // room for one for each unit
    myr_cleared_rows *cleared; // by strip and team, for wide bursts
    // From the last searches, since the next gun's will be much the same. They change no result.
    myr_wall_chain walls[MYR_RECENT_WALLS];
    uint32_t wall_count, last_watched_row;
} myr_combat_scratch;

struct myr_combat {
    myr_shells shells; // the only state

    myr_hit *hits; // one for each of the tick's impacts
    myr_row_list dying;
    myr_team_mask *strikers_of_row; // a bit for each player who has hit a dying unit; all zero between ticks
    atomic_uint shot_count, impact_count;
    myr_combat_scratch *scratch; // one for each worker
    uint32_t worker_count;
};

// Also makes room in the frame for an impact of every shell.
myr_combat *myr_combat_create(myr_sim *sim);
void myr_combat_destroy(myr_combat *combat);
myr_work_counts myr_combat_work(const myr_combat *combat);

void myr_run_targets(myr_sim *sim);
void myr_run_shells(myr_sim *sim);
void myr_run_damage(myr_sim *sim);
void myr_run_turrets(myr_sim *sim);
// Removes the units in `dying`, and empties that list.
void myr_destroy_dying(myr_sim *sim);
void myr_run_deaths(myr_sim *sim);
// For the dying from that one on. Those before it were demolished.
void myr_credit_kills(myr_sim *sim, uint32_t first_killed);
