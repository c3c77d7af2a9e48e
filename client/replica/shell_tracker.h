// Shells in the air. The server sends no impacts: a shell ends where it meets a unit that is being hurt.
#pragma once

#include "client/replica/interpolation.h"

typedef struct {
    myr_launch launch;
    bool is_launched;
    float flown_px, along_x, along_y;
} myr_tracked_shell;

typedef struct {
    myr_fixed x;
    uint32_t handle;
} myr_damaged_unit;

typedef struct {
    myr_tracked_shell *all;
    uint32_t count;
    myr_damaged_unit *damaged; // scratch, from left to right
    uint32_t damaged_count;
    float reach_px[MYR_MAX_KINDS], longest_reach_px; // of hit boxes, from a unit's centre
} myr_shell_tracker;

void myr_shell_tracker_init(myr_shell_tracker *shell_tracker, const myr_defs *defs);
void myr_shell_tracker_free(myr_shell_tracker *shell_tracker);
void myr_shell_tracker_add(myr_shell_tracker *shell_tracker, myr_launch launch);
// On to the interpolator's tick. `players` gives the teams.
void myr_shell_tracker_advance(myr_shell_tracker *shell_tracker, myr_interpolator *interpolator,
                               const myr_player *players);
void myr_shell_tracker_show(const myr_shell_tracker *shell_tracker, myr_picture *picture);
