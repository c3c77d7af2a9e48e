#include "server/match/pacer.h"

#include "shared/base/clock.h"
#include "shared/base/fixed.h"
#include "shared/base/log.h"
#include "shared/net/lobby_state.h"

enum { PERIODS_MADE_UP = 2, LOG_EVERY_SECONDS = 5 };

static void log_slowing(myr_pacer *pacer, uint64_t period_ns, uint64_t now_ns) {
    if (!pacer->overruns || !pacer->lost_ns) return;
    if (pacer->logged_ns && now_ns - pacer->logged_ns < (uint64_t)LOG_EVERY_SECONDS * MYR_NS_PER_SECOND)
        return;
    MYR_WARNING("the match is slowing: %u ticks overran their %.1f ms, and %.0f ms were lost",
                pacer->overruns, (double)period_ns / MYR_NS_PER_MS, (double)pacer->lost_ns / MYR_NS_PER_MS);
    *pacer = (myr_pacer){.due_ns = pacer->due_ns, .logged_ns = now_ns};
}

bool myr_pacer_advance(myr_pacer *pacer, uint32_t speed_percent, uint64_t began_ns, uint64_t now_ns) {
    uint64_t period_ns = (uint64_t)MYR_NS_PER_SECOND * MYR_NORMAL_SPEED / MYR_TICK_HZ / speed_percent;
    pacer->due_ns += period_ns;
    uint64_t latest_made_up = pacer->due_ns + PERIODS_MADE_UP * period_ns;
    if (now_ns > latest_made_up) {
        pacer->lost_ns += now_ns - latest_made_up;
        pacer->due_ns += now_ns - latest_made_up;
    }
    bool overran = now_ns - began_ns > period_ns;
    pacer->overruns += overran;
    log_slowing(pacer, period_ns, now_ns);
    return overran;
}
