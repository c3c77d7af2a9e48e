#include "server/sim/scripts/script.h"

#include "server/sim/world/random_streams.h"
#include "server/sim/world/visibility.h"

const char *const myr_hook_names[] = {"on_start",  "on_death",   "on_built", "on_tick",
                                      "on_second", "on_time_up", NULL};

myr_script *myr_script_of(lua_State *lua) {
    myr_script *script = myr_sandbox_of(lua)->context;
    if (!script->is_running)
        myr_raise(lua, "the match and its random numbers are there only in hooks, such as on_start");
    return script;
}

uint64_t myr_script_draw(myr_script *script) {
    const myr_sim *sim = script->sim;
    uint32_t tick = script->is_starting ? UINT32_MAX : sim->frame.tick;
    uint64_t high = myr_random(sim->match.seed, tick, script->draws++, MYR_FOR_SCRIPTS);
    return high << 32 | myr_random(sim->match.seed, tick, script->draws++, MYR_FOR_SCRIPTS);
}

static void forget_newcomers(myr_script *script) {
    const myr_units *units = &script->sim->frame.units;
    for (uint32_t row = units->grid.strip_rows[units->grid.strip_count]; row < units->count; row++)
        script->newcomers_on[script->newcomer_tiles[row]] = 0;
}

void myr_script_sort(myr_script *script) {
    myr_sim *sim = script->sim;
    if (!script->needs_sort) return;
    script->needs_sort = false;
    forget_newcomers(script);
    myr_units_sort(&sim->frame.units, sim->config.workers);
    myr_visibility_invalidate(sim->visibility);
}

void myr_script_decide(myr_script *script, int team) {
    myr_frame *frame = &script->sim->frame;
    if (!frame->outcome.decided)
        frame->outcome = (myr_outcome){
            .decided = true, .winning_team = (int8_t)team, .tick = frame->tick + !script->is_starting};
}

void myr_script_set_time_limit(myr_sim *sim, uint32_t ticks) {
    sim->frame.objectives.timers[MYR_TIME_LIMIT_TIMER] =
        ticks ? (myr_timer){"Time left", sim->frame.tick + ticks} : (myr_timer){0};
}
