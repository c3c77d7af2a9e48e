// Moves through the recorded block of a match file, in either direction, without simulating.
#pragma once

#include "shared/matchfile/block.h"
#include "shared/matchfile/reader.h"

typedef struct {
    myr_matchfile *file;
    myr_map *map;
    myr_defs *defs;

    // Good after a seek that succeeded. The scoreboard and the sites are those at the end of the block's
    // block.
    myr_block block;
    myr_scoreboard scoreboard;
    myr_objectives objectives;
    myr_recorded_seats seats;
    myr_reader sites; // for myr_scoreboard_next_site

    // Private.
    myr_writer tags; // since the last checkpoint
    bool has_block;
    uint32_t checkpoint;
    uint64_t next_record;
} myr_playback;

// NULL on failure.
myr_playback *myr_playback_open(const char *path, myr_error *error);
void myr_playback_close(myr_playback *playback);
// Makes the block the block that holds the tick. Costs at most the blocks since the last checkpoint.
// Fails for a tick outside the file, in a gap, or behind damage.
bool myr_playback_seek(myr_playback *playback, uint32_t tick, myr_error *error);
// Seeks, and adds the units that are alive at that tick.
bool myr_playback_dump(myr_playback *playback, uint32_t tick, myr_dump *dump, myr_error *error);
