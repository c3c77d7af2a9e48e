// Plays a match file for a window. It shows recorded state and never simulates. One thread uses it.
// The Replays and Load menus list files with shared/matchfile/match_folder.h.
#pragma once

#include "client/replay/loss_history.h"
#include "shared/stream/picture.h"
#include "shared/world/frame.h"

#define MYR_REPLAY_SEES_ALL (-1)
#define MYR_REPLAY_SLOWEST 0.25
#define MYR_REPLAY_FASTEST 16.0

typedef struct myr_replay myr_replay;

typedef struct {
    const myr_map *map;
    const myr_defs *defs;
    const char *title;
    bool fog;
    uint32_t first_tick, last_tick;
    double tick, speed;
    bool paused; // it pauses itself at the end
    int viewpoint;
    uint32_t player_count;
    myr_player players[MYR_MAX_PLAYERS]; // as at `tick`, and so is the outcome
    myr_outcome outcome;
    myr_recorded_seats seats;
    uint32_t losses[MYR_TIMELINE_STRETCHES]; // they fill up over the first pictures
    myr_error notice; // a gap or damage that playing has just skipped, for the screen; else empty
} myr_replay_status;

// Starts playing from the beginning. NULL on failure.
myr_replay *myr_replay_open(const char *path, myr_error *error);
void myr_replay_close(myr_replay *replay);
const myr_replay_status *myr_replay_read_status(const myr_replay *replay);

void myr_replay_set_paused(myr_replay *replay, bool paused);
void myr_replay_set_speed(myr_replay *replay, double speed);
void myr_replay_seek(myr_replay *replay, double tick);
// Shows what that player's team saw.
void myr_replay_set_viewpoint(myr_replay *replay, int player);

// Once a frame, with the real time since the last.
void myr_replay_advance(myr_replay *replay, double seconds);
// Shapes a picture for this match. Release it with myr_picture_free.
void myr_replay_init_picture(const myr_replay *replay, myr_picture *picture);
// Also brings the status up to date. Very many units in view become crowds. Leaves the fog masks alone.
void myr_replay_fill_picture(myr_replay *replay, const myr_view *view, myr_picture *picture);
