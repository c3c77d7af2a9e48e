#include "tools/soak/monitor.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "tools/soak/page/map_picture.h"
#include "tools/soak/usage.h"

#include <stdlib.h>

// Checks may take this share of the ticks' time, and the head start besides. At 30 Hz they would take the
// processor from streaming and recording, so they get less.
#define UNPACED_CHECKING_SHARE 0.2
#define PACED_CHECKING_SHARE 0.03
#define CHECKING_HEAD_START_NS (300.0 * MYR_NS_PER_MS)

static void time_system(void *context, uint32_t system) {
    myr_monitor *monitor = context;
    uint64_t now_ns = myr_now_ns();
    if (system > 0) monitor->system_ns[system - 1] += now_ns - monitor->system_began_ns;
    if (monitor->trace) {
        if (system > 0)
            myr_trace_span(monitor->trace, myr_system_name(system - 1), monitor->system_began_ns, now_ns);
        myr_trace_name_work(monitor->trace,
                            system < myr_system_count() ? myr_system_name(system) : "between ticks");
    }
    monitor->system_began_ns = now_ns;
}

void myr_monitor_add_violations(myr_monitor *monitor, uint32_t count, const myr_error *first) {
    if (count && !monitor->violations) monitor->first_violation = *first;
    monitor->violations += count;
}

static void check(myr_monitor *monitor, myr_sim *sim) {
    uint64_t began_ns = myr_now_ns(), began_cpu_ns = myr_thread_cpu_ns();
    myr_error first;
    myr_monitor_add_violations(monitor, myr_sim_check(sim, &first), &first);
    monitor->checked_ticks++;
    monitor->checked_tick = monitor->tick;
    monitor->checking_cpu_ns += myr_thread_cpu_ns() - began_cpu_ns;
    uint64_t ended_ns = myr_now_ns();
    monitor->checking_ns += ended_ns - began_ns;
    if (monitor->trace) myr_trace_span(monitor->trace, "invariants", began_ns, ended_ns);
}

static bool check_is_due(const myr_monitor *monitor) {
    const myr_soak_options *options = monitor->options;
    if (options->check_every) return monitor->tick % options->check_every == 0;
    double share = options->server.match.unpaced ? UNPACED_CHECKING_SHARE : PACED_CHECKING_SHARE;
    return (double)monitor->checking_ns <= share * (double)monitor->ticks.total_ns + CHECKING_HEAD_START_NS;
}

static void count_units(myr_monitor *monitor, const myr_frame *frame) {
    monitor->tick = frame->tick;
    monitor->survivors = frame->units.count;
    if (frame->tick % MYR_ALIVE_EVERY_TICKS) return;
    monitor->alive = myr_resize(monitor->alive, monitor->alive_count + 1, sizeof *monitor->alive);
    monitor->alive[monitor->alive_count++] = frame->units.count;
}

static void begin(void *context, myr_sim *sim) {
    myr_monitor *monitor = context;
    const myr_frame *frame = myr_sim_frame(sim);
    monitor->began = true;
    myr_soak_warn_if_over(monitor->options, frame);
    monitor->seed = myr_sim_seed(sim);
    myr_text_copy(monitor->map_name, sizeof monitor->map_name, frame->map->name);
    if (monitor->options->html_path)
        monitor->history = myr_history_create(frame, monitor->options->clients.count);
    monitor->first_tick = frame->tick;
    monitor->first_units = frame->units.count;
    monitor->first_unit_ticks = myr_sim_totals(sim).unit_ticks;
    // A resumed match has already run some ticks.
    for (uint32_t system = 0; system < myr_system_count(); system++) monitor->system_ns[system] = 0;
    count_units(monitor, frame);
    myr_progress_begin(&monitor->progress, monitor->options, monitor->seed);
    monitor->loop_ns_before = myr_workers_loop_ns(myr_sim_workers(sim));
    monitor->began_ns = myr_now_ns();
    monitor->began_cpu_ns = myr_process_cpu_ns();
}

static bool after_tick(void *context, myr_sim *sim, myr_tick_timing timing) {
    myr_monitor *monitor = context;
    const myr_frame *frame = myr_sim_frame(sim);
    myr_timings_add(&monitor->ticks, timing.tick_ns);
    monitor->parallel_ns += myr_workers_loop_ns(myr_sim_workers(sim)) - monitor->loop_ns_before;
    count_units(monitor, frame);
    if (monitor->clients) myr_soak_clients_observe(monitor->clients, frame);
    if (monitor->history)
        myr_history_add(monitor->history, frame, timing.tick_ns, monitor->system_ns, monitor->clients);
    if (check_is_due(monitor)) check(monitor, sim);
    if (monitor->trace) {
        myr_trace_span(monitor->trace, "tick", timing.began_ns, timing.began_ns + timing.tick_ns);
        myr_trace_flush(monitor->trace, frame->tick, frame->units.count);
    }
    myr_progress_tick(&monitor->progress, frame, timing.tick_ns);
    monitor->loop_ns_before = myr_workers_loop_ns(myr_sim_workers(sim));
    return !monitor->violations; // whatever followed would only be the consequence
}

// The first of the winning team who is still in the game.
static int find_winner(const myr_frame *frame) {
    for (uint32_t player = 0; frame->outcome.decided && player < frame->player_count; player++)
        if (frame->players[player].team == frame->outcome.winning_team && !frame->players[player].defeated)
            return (int)player;
    return -1;
}

static void end(void *context, myr_sim *sim) {
    myr_monitor *monitor = context;
    monitor->wall_ns = myr_now_ns() - monitor->began_ns;
    monitor->cpu_ns = myr_process_cpu_ns() - monitor->began_cpu_ns - monitor->checking_cpu_ns;
    myr_progress_end(&monitor->progress);
    if (!monitor->checked_ticks || monitor->checked_tick != monitor->tick) check(monitor, sim);
    monitor->hash = myr_sim_hash(sim);
    monitor->totals = myr_sim_totals(sim);
    monitor->totals.unit_ticks -= monitor->first_unit_ticks;
    monitor->effort = myr_sim_work_counts(sim);
    monitor->simd = myr_sim_simd_name(sim);
    monitor->winner = find_winner(myr_sim_frame(sim));
    monitor->outcome = myr_sim_frame(sim)->outcome;
    monitor->interrupted = !monitor->violations && !myr_soak_is_over(monitor->options, myr_sim_frame(sim));
    if (monitor->history) myr_page_draw_map(myr_sim_frame(sim), &monitor->map_picture);
    if (!monitor->clients) return;
    myr_error first;
    myr_monitor_add_violations(monitor, myr_soak_clients_finish(monitor->clients, myr_sim_frame(sim), &first),
                               &first);
}

myr_monitor *myr_monitor_create(myr_soak_options *options) {
    myr_monitor *monitor = MYR_NEW(myr_monitor);
    monitor->options = options;
    monitor->system_ns = MYR_NEW_ARRAY(uint64_t, myr_system_count());
    options->server.match.hooks = (myr_match_hooks){monitor, begin, after_tick, end};
    options->server.match.sim.probe = time_system;
    options->server.match.sim.probe_context = monitor;
    return monitor;
}

void myr_monitor_destroy(myr_monitor *monitor) {
    myr_history_destroy(monitor->history);
    myr_writer_free(&monitor->map_picture);
    free(monitor->alive);
    free(monitor->system_ns);
    free(monitor);
}
