// Everything that the stream keeps for one client.
#pragma once

#include "server/stream/briefing.h"
#include "server/stream/corrections.h"
#include "server/stream/crowds.h"
#include "server/stream/muster.h"
#include "server/stream/volley.h"

// What the viewers of a streamer share.
typedef struct {
    myr_round round;
    myr_muster muster;
    myr_census *census;
    uint32_t slot_count, newest_tick;
    // Scratch, for whichever viewer is being served.
    uint32_t *rows;
    myr_correction *due;
    myr_undo_step undo[MYR_CODER_UNDO_STEPS];
} myr_commons;

struct myr_viewer {
    myr_viewer *next;
    myr_commons *commons;
    bool heard, settled;
    uint16_t feedback_number;
    uint32_t served_tick;

    myr_downlink link;
    myr_interest interest;
    myr_roster roster;
    myr_corrections corrections;
    myr_volley volley;
    myr_crowds crowds;
    myr_briefing briefing;

    myr_coverage coverage;
    double units_shown_at; // when the coverage last had any
};

myr_viewer *myr_viewer_create(const myr_viewer_config *config, myr_commons *commons);
void myr_viewer_destroy(myr_viewer *viewer);
// Sends the client its share of the commons' round.
void myr_viewer_serve(myr_viewer *viewer);
// For a spectator who is not served in this round: keeps its deaths and shots for a later one.
void myr_viewer_pass_over(myr_viewer *viewer);
