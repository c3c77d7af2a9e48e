// Running a script's hooks.
#include "server/sim/scripts/scripts.h"

#include "server/sim/economy/economy.h"
#include "server/sim/scripts/calls/unit_tables.h"
#include "server/sim/scripts/lua/constants.h"
#include "server/sim/scripts/lua/saved_state.h"
#include "server/sim/world/visibility.h"

enum { START_ALLOWANCE = 10, FREE_STEPS_PER_EVENT = 100 };

static bool has(uint32_t hooks, myr_hook hook) {
    return hooks >> hook & 1;
}

// With the value on top of the stack.
static void call_with(lua_State *lua, myr_hook hook) {
    lua_getglobal(lua, myr_hook_names[hook]);
    lua_insert(lua, -2);
    lua_call(lua, 1, 0);
}

// A great battle must not fail a script whose hook is short, so each event brings some steps of its own.
static void tell_of_events(lua_State *lua, myr_sim *sim, uint32_t due) {
    for (uint32_t i = 0, count = sim->frame.events.death_count; has(due, MYR_ON_DEATH) && i < count; i++) {
        myr_charge(lua, -FREE_STEPS_PER_EVENT);
        myr_push_dead_unit(lua, sim, &sim->frame.events.deaths[i]);
        call_with(lua, MYR_ON_DEATH);
    }
    for (uint32_t i = 0; has(due, MYR_ON_BUILT) && i < sim->economy->finished_count; i++) {
        uint32_t row = myr_sim_row(sim, sim->economy->finished[i]);
        if (row == MYR_NO_ROW) continue;
        myr_charge(lua, -FREE_STEPS_PER_EVENT);
        myr_push_unit(lua, sim, row);
        call_with(lua, MYR_ON_BUILT);
    }
}

static int call_hooks(lua_State *lua) {
    uint32_t due = *(const uint32_t *)lua_touserdata(lua, 1);
    myr_script *script = myr_script_of(lua);
    uint32_t tick = script->sim->frame.tick;
    myr_state_unpack(lua, myr_reader_over(script->state.data, script->state.size));
    tell_of_events(lua, script->sim, due);
    for (myr_hook hook = 0; hook < MYR_HOOK_COUNT; hook++) {
        if (!has(due, hook) || hook == MYR_ON_DEATH || hook == MYR_ON_BUILT) continue;
        lua_pushinteger(lua, hook == MYR_ON_SECOND ? tick / MYR_TICK_HZ : tick);
        call_with(lua, hook);
    }
    myr_constants_check(lua);
    script->spare_state.size = 0;
    myr_state_pack(lua, &script->spare_state);
    myr_writer packed = script->spare_state;
    script->spare_state = script->state;
    script->state = packed;
    return 0;
}

static void run(myr_script *script, uint32_t due) {
    myr_sim *sim = script->sim;
    myr_outcome before = sim->frame.outcome;
    due &= script->hooks;
    if (!due) return;
    script->draws = script->notices_of_run = 0;
    script->is_running = true;
    if (!myr_sandbox_run(&script->sandbox, call_hooks, &due, script->is_starting ? START_ALLOWANCE : 1)) {
        script->failure = script->sandbox.error;
        sim->frame.script_failed = true;
        sim->frame.outcome = before;
    }
    script->is_running = false;
    json_decref(script->arguments);
    script->arguments = NULL;
    myr_script_sort(script);
    // The next tick works its sight out anew, as it would after a resume.
    myr_visibility_invalidate(sim->visibility);
}

// Among the teams that are still in the match. -1 if none has a score, or two have the best.
static int leading_team(const myr_frame *frame, int32_t *best) {
    const myr_scores *scores = &frame->objectives.scores;
    int leader = -1;
    *best = INT32_MIN;
    for (const myr_player *it = frame->players; it < frame->players + frame->player_count; it++) {
        int32_t score = scores->of_team[it->team];
        if (it->defeated || it->role == MYR_NEUTRAL_SEAT || it->team == leader || score < *best) continue;
        leader = score > *best ? it->team : -1;
        *best = score;
    }
    return scores->scoring_teams ? leader : -1;
}

static bool is_time_up(const myr_frame *frame) {
    const myr_timer *limit = &frame->objectives.timers[MYR_TIME_LIMIT_TIMER];
    return limit->name[0] && frame->tick + 1 >= limit->end_tick && !frame->outcome.decided;
}

void myr_script_start(myr_sim *sim) {
    myr_script *script = sim->script;
    if (sim->frame.script_failed) return;
    myr_units_sort(&sim->frame.units, sim->config.workers);
    script->is_starting = true;
    run(script, 1U << MYR_ON_START);
    script->is_starting = false;
    myr_events_clear(&sim->frame.events);
}

void myr_run_script(myr_sim *sim) {
    myr_script *script = sim->script;
    const myr_frame *frame = &sim->frame;
    if (!script) return;
    if (frame->tick) script->notice_count = 0;
    if (frame->script_failed) return;
    bool time_was_up = is_time_up(frame);
    run(script, 1U << MYR_ON_TICK | (uint32_t)(frame->tick % MYR_TICK_HZ == 0) << MYR_ON_SECOND |
                    (uint32_t)(frame->events.death_count > 0) << MYR_ON_DEATH |
                    (uint32_t)(sim->economy->finished_count > 0) << MYR_ON_BUILT |
                    (uint32_t)time_was_up << MYR_ON_TIME_UP);
    if (frame->script_failed) return;
    int32_t best = 0;
    int leader = leading_team(frame, &best);
    uint32_t goal = frame->objectives.scores.goal;
    if ((time_was_up && is_time_up(frame)) || (goal && best >= (int64_t)goal))
        myr_script_decide(script, leader);
}

bool myr_sim_is_scripted(const myr_sim *sim) {
    return sim->script;
}

uint32_t myr_sim_notices(const myr_sim *sim, const myr_notice **notices) {
    *notices = sim->script ? sim->script->notices : NULL;
    return sim->script ? sim->script->notice_count : 0;
}

const char *myr_sim_script_failure(const myr_sim *sim) {
    return sim->script ? sim->script->failure.text : "";
}
