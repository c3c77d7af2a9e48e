// Everything that the stream keeps for one client.
#pragma once

#include "server/stream/army_summary.h"
#include "server/stream/corrections.h"
#include "server/stream/crowds.h"
#include "server/stream/loss_sampler.h"
#include "server/stream/shot_sender.h"
#include "server/stream/state_sender.h"

// What the viewers of a streamer share.
typedef struct {
    myr_snapshot snapshot;
    myr_army_summary army_summary;
    myr_loss_sampler loss_sampler;
    myr_density_cache *density_cache;
    uint32_t slot_count, newest_tick;
    // Scratch, for whichever viewer is being served.
    uint32_t *rows;
    myr_correction *due;
    myr_undo_step undo[MYR_CODER_UNDO_STEPS];
} myr_stream_context;

struct myr_viewer {
    myr_viewer *next;
    myr_stream_context *common;
    bool has_feedback, settled;
    uint16_t feedback_number;
    uint32_t served_tick;

    myr_downlink link;
    myr_interest interest;
    myr_replicated_set replicated_set;
    myr_corrections corrections;
    myr_shot_sender shot_sender;
    myr_crowds crowds;
    myr_state_sender state_sender;

    myr_coverage coverage;
    double units_shown_at; // when the coverage last had any
};

myr_viewer *myr_viewer_create(const myr_viewer_config *config, myr_stream_context *common);
void myr_viewer_destroy(myr_viewer *viewer);
// Sends the client its share of the streamer's snapshot.
void myr_viewer_serve(myr_viewer *viewer);
// For a spectator who is not served in this snapshot: keeps its deaths and shots for a later one.
void myr_viewer_pass_over(myr_viewer *viewer);
