#include "tools/soak/watch.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "tools/soak/usage.h"

#include <stdlib.h>

// Checks may take this share of the ticks' time, and the head start besides. At 30 Hz they would take the
// processor from streaming and recording, so they get less.
#define UNPACED_CHECKING_SHARE 0.2
#define PACED_CHECKING_SHARE 0.03
#define CHECKING_HEAD_START_NS (300.0 * MYR_NS_PER_MS)

static void time_system(void *context, uint32_t system) {
    myr_watch *watch = context;
    uint64_t now_ns = myr_now_ns();
    if (system > 0) watch->system_ns[system - 1] += now_ns - watch->system_began_ns;
    if (watch->trace) {
        if (system > 0)
            myr_trace_span(watch->trace, myr_system_name(system - 1), watch->system_began_ns, now_ns);
        myr_trace_name_work(watch->trace,
                            system < myr_system_count() ? myr_system_name(system) : "between ticks");
    }
    watch->system_began_ns = now_ns;
}

void myr_watch_blame(myr_watch *watch, uint32_t count, const myr_error *first) {
    if (count && !watch->violations) watch->first_violation = *first;
    watch->violations += count;
}

static void check(myr_watch *watch, myr_sim *sim) {
    uint64_t began_ns = myr_now_ns(), began_cpu_ns = myr_thread_cpu_ns();
    myr_error first;
    myr_watch_blame(watch, myr_sim_check(sim, &first), &first);
    watch->checked_ticks++;
    watch->checked_tick = watch->tick;
    watch->checking_cpu_ns += myr_thread_cpu_ns() - began_cpu_ns;
    uint64_t ended_ns = myr_now_ns();
    watch->checking_ns += ended_ns - began_ns;
    if (watch->trace) myr_trace_span(watch->trace, "invariants", began_ns, ended_ns);
}

static bool check_is_due(const myr_watch *watch) {
    const myr_soak_options *options = watch->options;
    if (options->check_every) return watch->tick % options->check_every == 0;
    double share = options->server.unpaced ? UNPACED_CHECKING_SHARE : PACED_CHECKING_SHARE;
    return (double)watch->checking_ns <= share * (double)watch->ticks.total_ns + CHECKING_HEAD_START_NS;
}

static void count_units(myr_watch *watch, const myr_frame *frame) {
    watch->tick = frame->tick;
    watch->survivors = frame->units.count;
    if (frame->tick % MYR_ALIVE_EVERY_TICKS) return;
    watch->alive = myr_resize(watch->alive, watch->alive_count + 1, sizeof *watch->alive);
    watch->alive[watch->alive_count++] = frame->units.count;
}

static void begin(void *context, myr_sim *sim) {
    myr_watch *watch = context;
    const myr_frame *frame = myr_sim_frame(sim);
    watch->began = true;
    watch->first_tick = frame->tick;
    watch->first_units = frame->units.count;
    watch->first_unit_ticks = myr_sim_totals(sim).unit_ticks;
    // A resumed match has already run some ticks.
    for (uint32_t system = 0; system < myr_system_count(); system++) watch->system_ns[system] = 0;
    count_units(watch, frame);
    myr_progress_begin(&watch->progress, watch->options);
    watch->began_ns = myr_now_ns();
    watch->began_cpu_ns = myr_process_cpu_ns();
}

static bool after_tick(void *context, myr_sim *sim, myr_tick_timing timing) {
    myr_watch *watch = context;
    const myr_frame *frame = myr_sim_frame(sim);
    myr_timings_add(&watch->ticks, timing.tick_ns);
    count_units(watch, frame);
    if (watch->clients) myr_soak_clients_observe(watch->clients, frame);
    if (check_is_due(watch)) check(watch, sim);
    if (watch->trace) {
        myr_trace_span(watch->trace, "tick", timing.began_ns, timing.began_ns + timing.tick_ns);
        myr_trace_flush(watch->trace, frame->tick, frame->units.count);
    }
    myr_progress_tick(&watch->progress, frame, timing.tick_ns);
    return !watch->violations; // whatever followed would only be the consequence
}

// The first of the winning team who is still in the game.
static int find_winner(const myr_frame *frame) {
    for (uint32_t player = 0; frame->outcome.decided && player < frame->player_count; player++)
        if (frame->players[player].team == frame->outcome.winning_team && !frame->players[player].defeated)
            return (int)player;
    return -1;
}

static void end(void *context, myr_sim *sim) {
    myr_watch *watch = context;
    watch->wall_ns = myr_now_ns() - watch->began_ns;
    watch->cpu_ns = myr_process_cpu_ns() - watch->began_cpu_ns - watch->checking_cpu_ns;
    myr_progress_end(&watch->progress);
    if (!watch->checked_ticks || watch->checked_tick != watch->tick) check(watch, sim);
    watch->hash = myr_sim_hash(sim);
    watch->totals = myr_sim_totals(sim);
    watch->totals.unit_ticks -= watch->first_unit_ticks;
    watch->effort = myr_sim_work_counts(sim);
    watch->simd = myr_sim_simd_name(sim);
    watch->winner = find_winner(myr_sim_frame(sim));
    if (!watch->clients) return;
    myr_error first;
    myr_watch_blame(watch, myr_soak_clients_finish(watch->clients, myr_sim_frame(sim), &first), &first);
}

myr_watch *myr_watch_create(myr_soak_options *options) {
    myr_watch *watch = MYR_NEW(myr_watch);
    watch->options = options;
    watch->system_ns = MYR_NEW_ARRAY(uint64_t, myr_system_count());
    options->server.hooks = (myr_server_hooks){watch, begin, after_tick, end};
    options->server.sim.probe = time_system;
    options->server.sim.probe_context = watch;
    return watch;
}

void myr_watch_destroy(myr_watch *watch) {
    free(watch->alive);
    free(watch->system_ns);
    free(watch);
}
