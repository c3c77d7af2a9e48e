// One snapshot of encoding: the frame, and what is worked out from it once for all clients.
#pragma once

#include "shared/stream/dead_reckoning.h"
#include "shared/stream/player_state.h"
#include "shared/world/sight.h"

#define MYR_ALL_SEEING (-1) // in place of a team: a spectator, or anyone in a match without fog

typedef struct {
    uint64_t shell;
    uint32_t snapshot, tick;
} myr_shell_end;

// A hash table of the impacts. It is filled when it is first asked, since those who see only crowds never
// ask.
typedef struct {
    myr_shell_end *entries;
    uint32_t capacity;
    bool is_stale;
} myr_shell_ends;

typedef struct {
    const myr_frame *frame;
    myr_physics physics;
    uint32_t number, span; // span: ticks since the snapshot before
    double now;
    myr_events events; // since the snapshot before

    myr_sight *sight;
    myr_box sight_bounds[MYR_MAX_PLAYERS]; // a team sees nothing outside its own
    const myr_building **buildings;        // in the order of ids

    myr_radar *radar;
    myr_radar_contacts radar_contacts[MYR_MAX_PLAYERS]; // by team
    uint32_t swept_in[MYR_MAX_PLAYERS];                 // the second of the match, plus one

    myr_shell_ends *shell_ends;
} myr_snapshot;

void myr_snapshot_init(myr_snapshot *snapshot, const myr_frame *model);
void myr_snapshot_free(myr_snapshot *snapshot);
// Indexes the frame and the events. Sight is left out unless some client is behind fog.
void myr_snapshot_prepare(myr_snapshot *snapshot, bool fogged);

// A team's are found anew once in a second.
const myr_radar_contacts *myr_snapshot_radar(myr_snapshot *snapshot, uint32_t team);
bool myr_snapshot_sees(const myr_snapshot *snapshot, int team, myr_point at);
// The part of a box in which a team may see anything.
myr_box myr_snapshot_within_sight_bounds(const myr_snapshot *snapshot, int team, myr_box box);

static inline bool myr_snapshot_sees_unit(const myr_snapshot *snapshot, int team, uint32_t row) {
    const myr_units *units = &snapshot->frame->units;
    return team == MYR_ALL_SEEING || myr_flags_team(units->flags[row]) == (uint32_t)team ||
           myr_snapshot_sees(snapshot, team, myr_unit_at(units, row));
}

// Lists the rows that a team sees in a box. Stops at `most` + 1, for which `rows` has room.
uint32_t myr_snapshot_gather(const myr_snapshot *snapshot, int team, myr_box box, uint32_t *rows,
                             uint32_t most);
// The tick of this snapshot at which the shell hit something, or UINT32_MAX.
uint32_t myr_snapshot_shell_end(const myr_snapshot *snapshot, const myr_shot *shot);
