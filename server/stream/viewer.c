#include "server/stream/viewer.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

#define LINGER_SECONDS 0.6 // long enough for the client to fade units into crowds
#define SHELLS_SHARE 0.35  // of a snapshot's bytes, at most

myr_viewer *myr_viewer_create(const myr_viewer_config *config, myr_stream_context *common) {
    myr_viewer *viewer = MYR_NEW(myr_viewer);
    viewer->common = common;
    viewer->corrections = (myr_corrections){.bytes_each = 4, .due = common->due};
    viewer->coverage = (myr_coverage){.units = MYR_NO_BOX, .crowds = MYR_NO_BOX};
    viewer->interest.kept = MYR_NO_BOX;
    viewer->units_shown_at = -INFINITY;
    myr_downlink_init(&viewer->link, config, &common->snapshot.physics, common->undo);
    myr_replicated_set_init(&viewer->replicated_set, common->slot_count);
    myr_crowds_init(&viewer->crowds, common->snapshot.physics.map_size);
    myr_state_sender_init(&viewer->state_sender);
    return viewer;
}

void myr_viewer_destroy(myr_viewer *viewer) {
    myr_downlink_free(&viewer->link);
    myr_replicated_set_free(&viewer->replicated_set);
    myr_shot_sender_free(&viewer->shot_sender);
    myr_crowds_free(&viewer->crowds);
    myr_state_sender_free(&viewer->state_sender);
    free(viewer);
}

static myr_point focus_of(const myr_viewer *viewer, const myr_player_state *player_state) {
    myr_box box = viewer->interest.view.box;
    myr_point middle = {box.low.x / 2 + box.high.x / 2, box.low.y / 2 + box.high.y / 2};
    return player_state->army.count ? player_state->army.centre : middle;
}

// Each form stays on the client's screen until the one that replaces it is complete.
static void update_coverage(myr_viewer *viewer, double now) {
    myr_coverage *coverage = &viewer->coverage;
    const myr_interest *interest = &viewer->interest;
    const myr_density_layer *layer = &viewer->crowds.screen;
    bool wants_units = !myr_box_is_empty(interest->region);
    // A busy battle always has a few newcomers waiting.
    bool units_ready = wants_units && viewer->corrections.missing <= viewer->replicated_set.held_count / 200;
    bool crowds_ready = viewer->crowds.showing && layer->passes;
    if (crowds_ready) {
        coverage->layer_id = layer->layer_id;
        coverage->crowds = myr_box_on_map(layer->complete, 0, viewer->common->snapshot.physics.map_size);
    }
    if (units_ready)
        coverage->units = interest->region;
    else
        coverage->units =
            !wants_units && crowds_ready ? MYR_NO_BOX : myr_box_overlap(coverage->units, interest->kept);
    if (units_ready && !interest->crowded) {
        coverage->layer_id = 0;
        coverage->crowds = MYR_NO_BOX;
    }
    coverage->complete |= units_ready || crowds_ready;
    if (!myr_box_is_empty(coverage->units)) viewer->units_shown_at = now;
}

// The parts with a fixed share of the budget go first, and units take all that is left.
static void send_snapshot(myr_viewer *viewer, myr_player_state *player_state,
                          const myr_observation_context *observer, int team) {
    const myr_snapshot *snapshot = observer->snapshot;
    myr_downlink *link = &viewer->link;
    myr_density_layer_task task = {
        .density_cache = viewer->common->density_cache, .team = team, .player = player_state->player};
    myr_state_sender_send(&viewer->state_sender, player_state, viewer->coverage, snapshot, link);
    myr_shot_sender_send(&viewer->shot_sender, link, myr_downlink_left(link) * SHELLS_SHARE);
    myr_crowds_send(&viewer->crowds, task, &viewer->interest,
                    viewer->interest.crowded || viewer->coverage.layer_id, snapshot, link);
    myr_corrections_send(&viewer->corrections, &viewer->replicated_set, observer, &viewer->interest, link);
    myr_downlink_end(link, snapshot->now);
    update_coverage(viewer, snapshot->now);
}

void myr_viewer_pass_over(myr_viewer *viewer) {
    if (!viewer->has_feedback) return;
    const myr_snapshot *snapshot = &viewer->common->snapshot;
    myr_replicated_set_note_deaths(&viewer->replicated_set, snapshot, viewer->interest.kept, MYR_ALL_SEEING);
    myr_shot_sender_collect(&viewer->shot_sender, snapshot, &viewer->replicated_set, viewer->interest.kept,
                            MYR_ALL_SEEING);
}

void myr_viewer_serve(myr_viewer *viewer) {
    if (!viewer->has_feedback) return;
    const myr_snapshot *snapshot = &viewer->common->snapshot;
    int player = viewer->link.config.player;
    myr_player_state player_state;
    myr_army_summary_fill_state(&viewer->common->army_summary, snapshot->frame, player, &player_state);
    int team = player_state.fog ? player_state.players[player].team : MYR_ALL_SEEING;
    player_state.losses = *myr_losses_seen_by(&viewer->common->loss_sampler, team);
    if (player_state.fog) player_state.radar = *myr_snapshot_radar(&viewer->common->snapshot, (uint32_t)team);

    myr_interest_update(
        &viewer->interest, snapshot,
        &(myr_interest_inputs){.team = team,
                               .rate = myr_downlink_rate(&viewer->link),
                               .rows = viewer->common->rows,
                               .focus = focus_of(viewer, &player_state),
                               .lingering = snapshot->now - viewer->units_shown_at < LINGER_SECONDS});
    myr_replicated_set_update(&viewer->replicated_set, snapshot, &viewer->interest, team);
    myr_shot_sender_collect(&viewer->shot_sender, snapshot, &viewer->replicated_set, viewer->interest.kept,
                            team);
    myr_observation_context observer = {snapshot, &viewer->replicated_set, player,
                                        snapshot->frame->tick - viewer->served_tick};
    viewer->served_tick = snapshot->frame->tick;
    myr_corrections_find(&viewer->corrections, &viewer->replicated_set, &observer, &viewer->interest);

    viewer->settled = false;
    if (!myr_downlink_begin(&viewer->link, snapshot, viewer->interest.tolerance.precision)) {
        myr_shot_sender_send(&viewer->shot_sender, NULL, 0);
        return;
    }
    send_snapshot(viewer, &player_state, &observer, team);
    viewer->settled = !snapshot->span && myr_downlink_is_quiet(&viewer->link) &&
                      !viewer->corrections.due_count && !viewer->state_sender.behind &&
                      myr_crowds_are_current(&viewer->crowds);
}

static void on_packet_settled(void *context, const myr_sent_packet *sent_packet, bool received) {
    myr_viewer *viewer = context;
    myr_replicated_set_settle(&viewer->replicated_set, sent_packet, received);
    if (!received)
        myr_shot_sender_recover(&viewer->shot_sender, sent_packet, viewer->common->snapshot.physics.defs,
                                viewer->common->newest_tick);
}

bool myr_viewer_receive(myr_viewer *viewer, const uint8_t *packet, size_t size, double now) {
    myr_feedback feedback;
    if (!myr_feedback_read(&feedback, packet, size)) return false;
    bool overtaken = viewer->has_feedback && (int16_t)(feedback.number - viewer->feedback_number) <= 0;
    if (feedback.epoch != viewer->link.config.epoch || overtaken) return true;
    viewer->has_feedback = true;
    viewer->feedback_number = feedback.number;
    viewer->interest.view = feedback.view;
    return myr_downlink_receive_feedback(&viewer->link, &feedback, now, on_packet_settled, viewer);
}

void myr_viewer_charge(myr_viewer *viewer, uint32_t bytes, double now) {
    myr_downlink_charge(&viewer->link, bytes, now);
}

bool myr_viewer_is_up_to_date(const myr_viewer *viewer) {
    return viewer->settled && viewer->link.header.tick == viewer->common->newest_tick;
}

myr_viewer_stats myr_viewer_statistics(const myr_viewer *viewer) {
    myr_viewer_stats stats = viewer->link.stats;
    stats.units_held = viewer->replicated_set.held_count;
    return stats;
}
