#include "client/replica/playout_clock.h"

#include "shared/base/fixed.h"

#include <math.h>
#include <stdlib.h>

#define LONGEST_WINDOW 5.0 // seconds of arrivals that set the delay
#define SHORT_WINDOW 1.5   // and those that show a sudden change of pace
#define BREAK_SECONDS 1.2  // after this long without a new tick, earlier timings say nothing
#define MARGIN_SECONDS 0.012
#define STEERING_SECONDS 0.4 // in which the clock closes most of a gap to its goal
#define JUMP_SECONDS 1.5     // further behind than this, it jumps

static myr_snapshot_timing *snapshot_before(myr_playout_clock *playout_clock, uint32_t back) {
    return &playout_clock->snapshots[(playout_clock->snapshot_count - 1 - back) % MYR_TIMED_SNAPSHOTS];
}

static uint32_t snapshots_within(myr_playout_clock *playout_clock, double seconds) {
    uint32_t count = 1, held = MYR_MIN(playout_clock->snapshot_count, MYR_TIMED_SNAPSHOTS);
    while (count < held &&
           snapshot_before(playout_clock, 0)->first_at - snapshot_before(playout_clock, count)->first_at <=
               seconds)
        count++;
    return count;
}

// Jitter would make a measured rate waver, so the nominal one holds unless the ticks clearly disagree, as
// when the server is overloaded. Returns how many snapshots the rate holds for.
static uint32_t estimate_rate(myr_playout_clock *playout_clock) {
    const double windows[] = {SHORT_WINDOW, LONGEST_WINDOW};
    double nominal = playout_clock->speed * MYR_TICK_HZ;
    uint32_t count = 1;
    playout_clock->rate = nominal;
    for (int i = 0; i < 2; i++) {
        count = snapshots_within(playout_clock, windows[i]);
        const myr_snapshot_timing *newest = snapshot_before(playout_clock, 0),
                                  *oldest = snapshot_before(playout_clock, count - 1);
        double seconds = newest->first_at - oldest->first_at, ticks = newest->tick - oldest->tick;
        if (seconds < 0.5 || fabs(ticks / nominal - seconds) < 0.3) continue;
        playout_clock->rate = ticks / seconds;
        break;
    }
    return count;
}

static int rising(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

// Each snapshot says how far the clock could be now, had it just made that snapshot in time. The goal is
// early enough for all but the odd straggler.
static void set_goal(myr_playout_clock *playout_clock, double now) {
    uint32_t count = estimate_rate(playout_clock);
    double reach[MYR_TIMED_SNAPSHOTS], freshest = -INFINITY, rate = playout_clock->rate;
    for (uint32_t back = 0; back < count; back++) {
        const myr_snapshot_timing *snapshot = snapshot_before(playout_clock, back);
        reach[back] = snapshot->needed_from + rate * (now - snapshot->last_at);
        freshest = fmax(freshest, snapshot->tick + rate * (now - snapshot->first_at));
    }
    qsort(reach, count, sizeof *reach, rising);
    double safe = reach[count / 16];
    playout_clock->jitter = (reach[count * 3 / 4] - safe) / rate;
    playout_clock->goal = safe - rate * (MARGIN_SECONDS + fmin(playout_clock->jitter / 4, 0.04));
    playout_clock->goal_at = now;
    playout_clock->delay = (freshest - playout_clock->goal) / rate;
}

static void note_late_arrival(myr_playout_clock *playout_clock, uint32_t tick, double now) {
    for (uint32_t back = 0; back < MYR_MIN(playout_clock->snapshot_count, MYR_TIMED_SNAPSHOTS); back++)
        if (snapshot_before(playout_clock, back)->tick == tick)
            snapshot_before(playout_clock, back)->last_at = now;
}

void myr_playout_clock_note_arrival(myr_playout_clock *playout_clock, uint32_t tick, uint32_t span,
                                    double now) {
    if (!playout_clock->started) {
        *playout_clock = (myr_playout_clock){.started = true,
                                             .newest_tick = tick,
                                             .newest_at = now,
                                             .tick = tick,
                                             .now = now,
                                             .speed = playout_clock->speed,
                                             .goal = tick,
                                             .goal_at = INFINITY,
                                             .rate = playout_clock->speed * MYR_TICK_HZ};
    } else if (tick > playout_clock->newest_tick) {
        if (playout_clock->snapshot_count &&
            now - snapshot_before(playout_clock, 0)->first_at > BREAK_SECONDS)
            playout_clock->snapshot_count = 0;
        uint32_t needed_from =
            playout_clock->snapshot_count ? playout_clock->newest_tick : tick - MYR_MIN(span, tick);
        playout_clock->snapshot_count++;
        *snapshot_before(playout_clock, 0) = (myr_snapshot_timing){now, now, tick, needed_from};
        playout_clock->newest_tick = tick;
        playout_clock->newest_at = now;
    } else if (span) {
        note_late_arrival(playout_clock, tick, now);
    }
    if (playout_clock->snapshot_count && span) set_goal(playout_clock, now);
}

void myr_playout_clock_set_speed(myr_playout_clock *playout_clock, double speed) {
    if (speed != playout_clock->speed) playout_clock->snapshot_count = 0;
    if (speed > 0) playout_clock->speed = speed;
}

double myr_playout_clock_advance(myr_playout_clock *playout_clock, double now) {
    if (!playout_clock->started || now <= playout_clock->now) return playout_clock->tick;
    double seconds = now - playout_clock->now, rate = playout_clock->rate;
    double coasted = playout_clock->tick + rate * seconds,
           goal = playout_clock->goal + rate * (now - playout_clock->goal_at);
    double behind = (goal - coasted) / rate;
    double gained = behind > JUMP_SECONDS ? behind : behind * -expm1(-seconds / STEERING_SECONDS);
    if (behind <= JUMP_SECONDS) gained = MYR_CLAMP(gained, -0.6 * seconds, seconds);
    playout_clock->tick = fmin(coasted + gained * rate, playout_clock->newest_tick);
    // The rate may be far too low, if the ticks came in a rush too short to measure and then stopped.
    if (now - playout_clock->newest_at > JUMP_SECONDS) playout_clock->tick = playout_clock->newest_tick;
    playout_clock->now = now;
    return playout_clock->tick;
}
