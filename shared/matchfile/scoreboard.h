// How a recorded match stands at the end of a block: the players' figures, the outcome and the building
// sites.
#pragma once

#include "shared/world/frame.h"

typedef struct {
    uint32_t player_count;
    myr_player players[MYR_MAX_PLAYERS];
    myr_outcome outcome;
} myr_scoreboard;

typedef struct {
    myr_id id;
    uint8_t percent; // of the work that is done
} myr_site_progress;

void myr_scoreboard_write(const myr_frame *frame, myr_writer *writer);
// Leaves the reader at the sites.
bool myr_scoreboard_read(myr_scoreboard *scoreboard, myr_reader *reader);
// False when there are no more.
bool myr_scoreboard_next_site(myr_reader *reader, myr_site_progress *site);
