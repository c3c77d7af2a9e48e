// A running script, as the files of this folder share it.
#pragma once

#include "server/sim/scripts/lua/sandbox.h"
#include "server/sim/world/rows.h"
#include "shared/base/json.h"

typedef enum {
    MYR_ON_START,
    MYR_ON_DEATH,
    MYR_ON_BUILT,
    MYR_ON_TICK,
    MYR_ON_SECOND,
    MYR_ON_TIME_UP,
    MYR_HOOK_COUNT
} myr_hook;
// As a script spells them, then NULL.
extern const char *const myr_hook_names[];

enum { MYR_TIME_LIMIT_TIMER = 0 }; // its index among the timers

struct myr_script {
    myr_sim *sim; // NULL while it is only checked
    myr_sandbox sandbox;
    uint32_t hooks; // a bit for each that the script defines

    // State.
    myr_scenario_script source;
    uint64_t source_hash;
    myr_writer state, spare_state; // a run that succeeds packs into the second, and they change places
    myr_error failure;
    char *spare_tags[MYR_MAX_SCRIPT_TAGS]; // room for new ones, since a tick must not allocate
    uint32_t spare_tag_count;

    // Of the present tick.
    bool is_running, is_starting;
    bool needs_sort; // units have come or gone, so the rows have gaps, and newcomers after those of the grid
    uint32_t draws, notices_of_run, notice_count;
    myr_notice notices[2 * MYR_MAX_NOTICES_PER_TICK]; // the first tick has those of on_start too
    json_t *arguments; // of the present call, kept here since an error leaves it by a jump
    uint32_t *rows;
    myr_id *ids;
    uint8_t *newcomers_on;    // by tile
    uint32_t *newcomer_tiles; // by row
};

// For a call from Lua. Raises an error at the top level, which runs again at every resume.
myr_script *myr_script_of(lua_State *lua);
// The match's own seeded numbers.
uint64_t myr_script_draw(myr_script *script);
// Brings the grid up to date, if it is not.
void myr_script_sort(myr_script *script);
// Unless the match is decided already. -1 is a draw.
void myr_script_decide(myr_script *script, int team);
void myr_script_set_time_limit(myr_sim *sim, uint32_t ticks);
