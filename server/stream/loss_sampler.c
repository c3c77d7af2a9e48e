#include "server/stream/loss_sampler.h"

#include "shared/stream/losses.h"

enum { PERIOD_TICKS = MYR_TICK_HZ / 2 };

void myr_loss_sampler_update(myr_loss_sampler *sampler, const myr_snapshot *snapshot, bool fogged) {
    const myr_frame *frame = snapshot->frame;
    const myr_events *events = &snapshot->events;
    for (const myr_death *death = events->deaths; death < events->deaths + events->death_count; death++) {
        uint32_t teams = 1U << MYR_MAX_PLAYERS | 1U << frame->players[death->player].team |
                         (fogged ? myr_sight_teams_at(snapshot->sight, death->at, UINT16_MAX) : 0);
        for (; teams; teams &= teams - 1)
            myr_losses_add(&sampler->gathering[__builtin_ctz(teams)], death->id, death->at);
    }
    if (sampler->period == frame->tick / PERIOD_TICKS) return;
    sampler->period = frame->tick / PERIOD_TICKS;
    for (uint32_t team = 0; team <= MYR_MAX_PLAYERS; team++) {
        if (!sampler->gathering[team].count) continue;
        sampler->told[team] = sampler->gathering[team];
        sampler->told[team].tick = frame->tick;
        sampler->gathering[team].count = 0;
    }
}
