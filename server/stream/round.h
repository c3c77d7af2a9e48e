// One round of encoding: the frame, and what is worked out from it once for all clients.
#pragma once

#include "shared/stream/course.h"
#include "shared/stream/player_state.h"
#include "shared/world/sight.h"

#define MYR_ALL_SEEING (-1) // in place of a team: a spectator, or anyone in a match without fog

typedef struct {
    uint64_t shell;
    uint32_t round, tick;
} myr_shell_end;

typedef struct {
    const myr_frame *frame;
    myr_physics physics;
    uint32_t number, span; // span: ticks since the round before
    double now;
    myr_events events; // since the round before

    myr_sight *sight;
    myr_box horizons[MYR_MAX_PLAYERS]; // a team sees nothing outside its own
    const myr_building **buildings;    // in the order of ids

    myr_shell_end *shell_ends; // a hash table of the impacts
    uint32_t shell_end_capacity;
} myr_round;

void myr_round_init(myr_round *round, const myr_frame *model);
void myr_round_free(myr_round *round);
// Indexes the frame and the events. Sight is left out unless some client is behind fog.
void myr_round_prepare(myr_round *round, bool fogged);

bool myr_round_sees(const myr_round *round, int team, myr_point at);
// The part of a box in which a team may see anything.
myr_box myr_round_within_horizon(const myr_round *round, int team, myr_box box);

static inline bool myr_round_sees_unit(const myr_round *round, int team, uint32_t row) {
    const myr_units *units = &round->frame->units;
    return team == MYR_ALL_SEEING || myr_flags_team(units->flags[row]) == (uint32_t)team ||
           myr_round_sees(round, team, myr_unit_at(units, row));
}

// Lists the rows that a team sees in a box. Stops at `most` + 1, for which `rows` has room.
uint32_t myr_round_gather(const myr_round *round, int team, myr_box box, uint32_t *rows, uint32_t most);
// The tick of this round at which the shell hit something, or UINT32_MAX.
uint32_t myr_round_shell_end(const myr_round *round, const myr_shot *shot);
