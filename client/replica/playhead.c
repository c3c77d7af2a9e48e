#include "client/replica/playhead.h"

#include "shared/base/fixed.h"

#include <math.h>
#include <stdlib.h>

#define LONGEST_WINDOW 5.0 // seconds of arrivals that set the delay
#define SHORT_WINDOW 1.5   // and those that show a sudden change of pace
#define BREAK_SECONDS 1.2  // after this long without a new tick, earlier timings say nothing
#define MARGIN_SECONDS 0.012
#define STEERING_SECONDS 0.4 // in which the clock closes most of a gap to its goal
#define JUMP_SECONDS 1.5     // further behind than this, it jumps

static myr_round_timing *round_before(myr_playhead *playhead, uint32_t back) {
    return &playhead->rounds[(playhead->round_count - 1 - back) % MYR_TIMED_ROUNDS];
}

static uint32_t rounds_within(myr_playhead *playhead, double seconds) {
    uint32_t count = 1, held = MYR_MIN(playhead->round_count, MYR_TIMED_ROUNDS);
    while (count < held &&
           round_before(playhead, 0)->first_at - round_before(playhead, count)->first_at <= seconds)
        count++;
    return count;
}

// Jitter would make a measured rate waver, so the nominal one holds unless the ticks clearly disagree, as
// when the server is overloaded. Returns how many rounds the rate holds for.
static uint32_t estimate_rate(myr_playhead *playhead) {
    const double windows[] = {SHORT_WINDOW, LONGEST_WINDOW};
    double nominal = playhead->speed * MYR_TICK_HZ;
    uint32_t count = 1;
    playhead->rate = nominal;
    for (int i = 0; i < 2; i++) {
        count = rounds_within(playhead, windows[i]);
        const myr_round_timing *newest = round_before(playhead, 0),
                               *oldest = round_before(playhead, count - 1);
        double seconds = newest->first_at - oldest->first_at, ticks = newest->tick - oldest->tick;
        if (seconds < 0.5 || fabs(ticks / nominal - seconds) < 0.3) continue;
        playhead->rate = ticks / seconds;
        break;
    }
    return count;
}

static int rising(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

// Each round says how far the clock could be now, had it just made that round in time. The goal is early
// enough for all but the odd straggler.
static void set_goal(myr_playhead *playhead, double now) {
    uint32_t count = estimate_rate(playhead);
    double reach[MYR_TIMED_ROUNDS], freshest = -INFINITY, rate = playhead->rate;
    for (uint32_t back = 0; back < count; back++) {
        const myr_round_timing *round = round_before(playhead, back);
        reach[back] = round->needed_from + rate * (now - round->last_at);
        freshest = fmax(freshest, round->tick + rate * (now - round->first_at));
    }
    qsort(reach, count, sizeof *reach, rising);
    double safe = reach[count / 16];
    playhead->jitter = (reach[count * 3 / 4] - safe) / rate;
    playhead->goal = safe - rate * (MARGIN_SECONDS + fmin(playhead->jitter / 4, 0.04));
    playhead->goal_at = now;
    playhead->delay = (freshest - playhead->goal) / rate;
}

static void hear_straggler(myr_playhead *playhead, uint32_t tick, double now) {
    for (uint32_t back = 0; back < MYR_MIN(playhead->round_count, MYR_TIMED_ROUNDS); back++)
        if (round_before(playhead, back)->tick == tick) round_before(playhead, back)->last_at = now;
}

void myr_playhead_hear(myr_playhead *playhead, uint32_t tick, uint32_t span, double now) {
    if (!playhead->started) {
        *playhead = (myr_playhead){.started = true,
                                   .newest_tick = tick,
                                   .tick = tick,
                                   .now = now,
                                   .speed = playhead->speed,
                                   .goal = tick,
                                   .goal_at = INFINITY,
                                   .rate = playhead->speed * MYR_TICK_HZ};
    } else if (tick > playhead->newest_tick) {
        if (playhead->round_count && now - round_before(playhead, 0)->first_at > BREAK_SECONDS)
            playhead->round_count = 0;
        uint32_t needed_from = playhead->round_count ? playhead->newest_tick : tick - MYR_MIN(span, tick);
        playhead->round_count++;
        *round_before(playhead, 0) = (myr_round_timing){now, now, tick, needed_from};
        playhead->newest_tick = tick;
    } else if (span) {
        hear_straggler(playhead, tick, now);
    }
    if (playhead->round_count && span) set_goal(playhead, now);
}

void myr_playhead_set_speed(myr_playhead *playhead, double speed) {
    if (speed != playhead->speed) playhead->round_count = 0;
    if (speed > 0) playhead->speed = speed;
}

double myr_playhead_advance(myr_playhead *playhead, double now) {
    if (!playhead->started || now <= playhead->now) return playhead->tick;
    double seconds = now - playhead->now, rate = playhead->rate;
    double coasted = playhead->tick + rate * seconds,
           goal = playhead->goal + rate * (now - playhead->goal_at);
    double behind = (goal - coasted) / rate;
    double gained = behind > JUMP_SECONDS ? behind : behind * -expm1(-seconds / STEERING_SECONDS);
    if (behind <= JUMP_SECONDS) gained = MYR_CLAMP(gained, -0.6 * seconds, seconds);
    playhead->tick = fmin(coasted + gained * rate, playhead->newest_tick);
    playhead->now = now;
    return playhead->tick;
}
