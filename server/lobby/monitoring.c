#include "server/lobby/monitoring.h"

#include "server/lobby/members.h"
#include "shared/base/text.h"

static uint64_t loss_per_million(myr_lobby *lobby) {
    double packets = 0;
    double lost = 0;
    MYR_EACH_MEMBER(member, lobby) {
        if (member->load_state != MYR_LOAD_STREAMING) continue;
        myr_viewer_stats stats =
            myr_streaming_progress(lobby->match->streaming, myr_member_slot(lobby, member)).stats;
        myr_recent_loss_update(&member->loss, stats.packets, stats.packets_lost, lobby->now_ns);
        packets += member->loss.packets;
        lost += member->loss.lost;
    }
    // A loss is found out later than its packet is counted, and so weighs a little more.
    return packets > 0 ? (uint64_t)(MYR_MIN(lost / packets, 1) * 1000000) : 0;
}

// The recorder knows no metrics, so its heartbeat is taken from here.
static void watch_recorder(myr_lobby *lobby) {
    myr_recorder_stats stats = myr_recorder_statistics(lobby->match->recorder);
    if (stats.is_idle || stats.batches_written != lobby->match->batches_written)
        myr_metrics_heartbeat(lobby->config.metrics, MYR_RECORDING_THREAD);
    lobby->match->batches_written = stats.batches_written;
}

static void describe_server(myr_lobby *lobby) {
    const myr_lobby_options *options = &lobby->config.options;
    myr_server_about about = {.needs_password = options->password && *options->password};
    myr_text_copy(about.name, sizeof about.name, options->name ? options->name : "");
    myr_text_copy(about.scenario, sizeof about.scenario, lobby->settings.scenario);
    myr_text_copy(about.map, sizeof about.map, lobby->match ? lobby->played.map : lobby->settings.map);
    MYR_EACH_MEMBER(member, lobby) {
        if (member->seat != MYR_SPECTATOR)
            myr_text_copy(about.players[member->seat], sizeof *about.players, member->name);
    }
    myr_metrics_set_about(lobby->config.metrics, &about);
}

void myr_monitoring_update(myr_lobby *lobby) {
    describe_server(lobby);
    myr_metrics *metrics = lobby->config.metrics;
    uint32_t spectators = myr_members_count_spectators(lobby);
    myr_metrics_set(metrics, MYR_METRIC_SPECTATORS, spectators);
    myr_metrics_set(metrics, MYR_METRIC_PLAYERS, myr_members_count(lobby) - spectators);
    myr_metrics_set(metrics, MYR_METRIC_PAUSED, lobby->paused_by_vote || lobby->paused_by_admin);
    myr_metrics_set(metrics, MYR_METRIC_LOSS_PPM, loss_per_million(lobby));
    myr_metrics_set_phase(metrics, myr_phase_name(lobby->phase));
    myr_metrics_heartbeat(metrics, MYR_NETWORK_THREAD);
    if (lobby->match && lobby->match->recorder) watch_recorder(lobby);
    if (lobby->match) return;
    myr_metrics_set(metrics, MYR_METRIC_TICK, 0);
    myr_metrics_set(metrics, MYR_METRIC_UNITS, 0);
}
