#include "server/stream/viewer.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

#define LINGER_SECONDS 0.6 // long enough for the client to fade units into crowds
#define SHELLS_SHARE 0.35  // of a round's bytes, at most

myr_viewer *myr_viewer_create(const myr_viewer_config *config, myr_commons *commons) {
    myr_viewer *viewer = MYR_NEW(myr_viewer);
    viewer->commons = commons;
    viewer->corrections = (myr_corrections){.bytes_each = 4, .due = commons->due};
    viewer->coverage = (myr_coverage){.units = MYR_NO_BOX, .crowds = MYR_NO_BOX};
    viewer->interest.kept = MYR_NO_BOX;
    viewer->units_shown_at = -INFINITY;
    myr_downlink_init(&viewer->link, config, &commons->round.physics, commons->undo);
    myr_roster_init(&viewer->roster, commons->slot_count);
    myr_crowds_init(&viewer->crowds, commons->round.physics.map_size);
    myr_briefing_init(&viewer->briefing);
    return viewer;
}

void myr_viewer_destroy(myr_viewer *viewer) {
    myr_downlink_free(&viewer->link);
    myr_roster_free(&viewer->roster);
    myr_volley_free(&viewer->volley);
    myr_crowds_free(&viewer->crowds);
    myr_briefing_free(&viewer->briefing);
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
    const myr_layer *layer = &viewer->crowds.screen;
    bool wants_units = !myr_box_is_empty(interest->region);
    // A busy battle always has a few newcomers waiting.
    bool units_ready = wants_units && viewer->corrections.missing <= viewer->roster.held_count / 200;
    bool crowds_ready = viewer->crowds.showing && layer->passes;
    if (crowds_ready) {
        coverage->edition = layer->edition;
        coverage->crowds = myr_box_on_map(layer->complete, 0, viewer->commons->round.physics.map_size);
    }
    if (units_ready)
        coverage->units = interest->region;
    else
        coverage->units =
            !wants_units && crowds_ready ? MYR_NO_BOX : myr_box_overlap(coverage->units, interest->kept);
    if (units_ready && !interest->crowded) {
        coverage->edition = 0;
        coverage->crowds = MYR_NO_BOX;
    }
    coverage->complete |= units_ready || crowds_ready;
    if (!myr_box_is_empty(coverage->units)) viewer->units_shown_at = now;
}

// The parts with a fixed share of the budget go first, and units take all that is left.
static void send_round(myr_viewer *viewer, myr_player_state *player_state, const myr_observer *observer,
                       int team) {
    const myr_round *round = observer->round;
    myr_downlink *link = &viewer->link;
    myr_layer_task task = {.census = viewer->commons->census, .team = team, .player = player_state->player};
    myr_briefing_send(&viewer->briefing, player_state, viewer->coverage, round, link);
    myr_volley_send(&viewer->volley, link, myr_downlink_left(link) * SHELLS_SHARE);
    myr_crowds_send(&viewer->crowds, task, &viewer->interest,
                    viewer->interest.crowded || viewer->coverage.edition, round, link);
    myr_corrections_send(&viewer->corrections, &viewer->roster, observer, &viewer->interest, link);
    myr_downlink_end(link, round->now);
    update_coverage(viewer, round->now);
}

void myr_viewer_pass_over(myr_viewer *viewer) {
    if (!viewer->heard) return;
    const myr_round *round = &viewer->commons->round;
    myr_roster_note_deaths(&viewer->roster, round, viewer->interest.kept, MYR_ALL_SEEING);
    myr_volley_collect(&viewer->volley, round, &viewer->roster, viewer->interest.kept, MYR_ALL_SEEING);
}

void myr_viewer_serve(myr_viewer *viewer) {
    if (!viewer->heard) return;
    const myr_round *round = &viewer->commons->round;
    int player = viewer->link.config.player;
    myr_player_state player_state;
    myr_muster_report(&viewer->commons->muster, round->frame, player, &player_state);
    int team = player_state.fog ? player_state.players[player].team : MYR_ALL_SEEING;

    myr_interest_update(
        &viewer->interest, round,
        &(myr_interest_inputs){.team = team,
                               .rate = myr_downlink_rate(&viewer->link),
                               .rows = viewer->commons->rows,
                               .focus = focus_of(viewer, &player_state),
                               .lingering = round->now - viewer->units_shown_at < LINGER_SECONDS});
    myr_roster_update(&viewer->roster, round, &viewer->interest, team);
    myr_volley_collect(&viewer->volley, round, &viewer->roster, viewer->interest.kept, team);
    myr_observer observer = {round, &viewer->roster, player, round->frame->tick - viewer->served_tick};
    viewer->served_tick = round->frame->tick;
    myr_corrections_find(&viewer->corrections, &viewer->roster, &observer, &viewer->interest);

    viewer->settled = false;
    if (!myr_downlink_begin(&viewer->link, round, viewer->interest.tolerance.precision)) {
        myr_volley_send(&viewer->volley, NULL, 0);
        return;
    }
    send_round(viewer, &player_state, &observer, team);
    viewer->settled = !round->span && myr_downlink_is_quiet(&viewer->link) &&
                      !viewer->corrections.due_count && !viewer->briefing.behind &&
                      myr_crowds_are_current(&viewer->crowds);
}

static void hear_fate(void *context, const myr_receipt *receipt, bool received) {
    myr_viewer *viewer = context;
    myr_roster_settle(&viewer->roster, receipt, received);
    if (!received)
        myr_volley_recover(&viewer->volley, receipt, viewer->commons->round.physics.defs,
                           viewer->commons->newest_tick);
}

bool myr_viewer_receive(myr_viewer *viewer, const uint8_t *packet, size_t size, double now) {
    myr_feedback feedback;
    if (!myr_feedback_read(&feedback, packet, size)) return false;
    bool overtaken = viewer->heard && (int16_t)(feedback.number - viewer->feedback_number) <= 0;
    if (feedback.epoch != viewer->link.config.epoch || overtaken) return true;
    viewer->heard = true;
    viewer->feedback_number = feedback.number;
    viewer->interest.view = feedback.view;
    return myr_downlink_hear(&viewer->link, &feedback, now, hear_fate, viewer);
}

void myr_viewer_charge(myr_viewer *viewer, uint32_t bytes, double now) {
    myr_downlink_charge(&viewer->link, bytes, now);
}

bool myr_viewer_is_up_to_date(const myr_viewer *viewer) {
    return viewer->settled && viewer->link.header.tick == viewer->commons->newest_tick;
}

myr_viewer_stats myr_viewer_statistics(const myr_viewer *viewer) {
    myr_viewer_stats stats = viewer->link.stats;
    stats.units_held = viewer->roster.held_count;
    return stats;
}
