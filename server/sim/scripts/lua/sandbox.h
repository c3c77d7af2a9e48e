// A Lua state whose time and memory are bounded, and which forgets each run.
//
// Lua's whole heap lies in one pool, and is never collected. Once the script's top level has run, the pool is
// copied, and each later run begins by copying it back. So a run starts from the same bytes whether the match
// was resumed or not, and meets its limits at the same point.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "shared/base/error.h"
#include "shared/base/limits.h"

typedef struct {
    lua_State *lua;
    char file[MYR_MAX_NAME_BYTES];
    void *context; // the owner's

    uint8_t *pool, *frozen;
    size_t used, frozen_size;

    // Of the present run.
    uint32_t allowance; // how many times a tick's limits it may use
    int64_t steps, steps_at_clock;
    uint64_t began_ns; // zero until it has run long enough to be timed
    int line;
    bool failed; // nothing catches this
    myr_error error;
} myr_sandbox;

// It must not move afterwards. No library is open in it.
void myr_sandbox_init(myr_sandbox *sandbox, const char *file, void *context);
void myr_sandbox_free(myr_sandbox *sandbox);
// From now on every run starts from the heap as it is.
void myr_sandbox_freeze(myr_sandbox *sandbox);
// Calls `body` with `argument` as a light userdata. False if it fails; `error` then has the file and the
// line.
bool myr_sandbox_run(myr_sandbox *sandbox, lua_CFunction body, void *argument, uint32_t allowance);

// The rest is for C functions that run in the sandbox. Each may leave by a Lua error.

static inline myr_sandbox *myr_sandbox_of(lua_State *lua) {
    return *(myr_sandbox **)lua_getextraspace(lua);
}

// Counts work that Lua's instructions do not show. A negative number gives steps back.
void myr_charge(lua_State *lua, int64_t steps);
// Memory that lasts until the run ends.
void *myr_scratch_of_run(lua_State *lua, size_t count, size_t size);
// An ordinary error at the script's present line, which pcall can catch.
_Noreturn void myr_raise(lua_State *lua, const char *format, ...) MYR_PRINTF(2, 3);
