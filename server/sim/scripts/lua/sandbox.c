#include "server/sim/scripts/lua/sandbox.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

enum { ALIGNMENT = 16, STEPS_PER_HOOK = 100, STEPS_PER_CLOCK = 2000, TEXT_OVERHEAD = 25 };

static void name_place(myr_sandbox *sandbox) {
    if (sandbox->line > 0)
        myr_error_prefix(&sandbox->error, "%s:%d", sandbox->file, sandbox->line);
    else
        myr_error_prefix(&sandbox->error, "%s", sandbox->file);
}

static void pass_limit(myr_sandbox *sandbox, const char *verb, int64_t limit, const char *what) {
    if (sandbox->failed) return;
    sandbox->failed = true;
    myr_error_set(&sandbox->error, "the script %s more than %lld %s", verb, (long long)limit, what);
    name_place(sandbox);
}

static void *take(myr_sandbox *sandbox, size_t size) {
    if (size > MYR_MAX_SCRIPT_MEMORY - sandbox->used)
        pass_limit(sandbox, "needs", MYR_MAX_SCRIPT_MEMORY, "bytes of memory");
    if (sandbox->failed) return NULL;
    void *block = sandbox->pool + sandbox->used;
    sandbox->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return block;
}

// For a new block, Lua passes the type of the object in place of the old size.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    myr_sandbox *sandbox = context;
    if (!size) return NULL;
    if (block && size <= old_size) return block;
    if (!block && old_size == LUA_TSTRING && size > MYR_MAX_SCRIPT_TEXT + TEXT_OVERHEAD)
        pass_limit(sandbox, "makes a text of", MYR_MAX_SCRIPT_TEXT, "bytes");
    void *grown = take(sandbox, size);
    return grown && block ? memcpy(grown, block, old_size) : grown;
}

static void leave_if_failed(lua_State *lua) {
    if (!myr_sandbox_of(lua)->failed) return;
    lua_pushnil(lua);
    lua_error(lua);
}

// Steps are the limit that scripts meet. But a hostile one can make each step slow, with keys that collide in
// a table for one, and only a clock catches every such way.
static void watch_clock(myr_sandbox *sandbox) {
    uint64_t now_ns = myr_thread_cpu_ns(), seconds = (uint64_t)MYR_MAX_SCRIPT_SECONDS * sandbox->allowance;
    sandbox->steps_at_clock = sandbox->steps;
    if (!sandbox->began_ns) sandbox->began_ns = now_ns;
    if (now_ns - sandbox->began_ns > seconds * MYR_NS_PER_SECOND)
        pass_limit(sandbox, "takes", (int64_t)seconds, "seconds at once");
}

void myr_charge(lua_State *lua, int64_t steps) {
    myr_sandbox *sandbox = myr_sandbox_of(lua);
    int64_t limit = (int64_t)MYR_MAX_SCRIPT_STEPS * sandbox->allowance;
    sandbox->steps += steps < limit ? steps : limit + 1;
    if (sandbox->steps > limit) pass_limit(sandbox, "takes", limit, "steps at once");
    if (steps < 0) sandbox->steps_at_clock += steps;
    if (sandbox->steps - sandbox->steps_at_clock >= STEPS_PER_CLOCK) watch_clock(sandbox);
    leave_if_failed(lua);
}

// Lua tells no line when memory runs out, so each is noted as it begins.
static void hook(lua_State *lua, lua_Debug *event) {
    if (event->event == LUA_HOOKLINE)
        myr_sandbox_of(lua)->line = event->currentline;
    else
        myr_charge(lua, STEPS_PER_HOOK);
}

void *myr_scratch_of_run(lua_State *lua, size_t count, size_t size) {
    void *block = take(myr_sandbox_of(lua), count * size);
    leave_if_failed(lua);
    return block;
}

void myr_raise(lua_State *lua, const char *format, ...) {
    myr_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.text, sizeof error.text, format, arguments);
    va_end(arguments);
    luaL_error(lua, "%s", error.text);
    abort();
}

void myr_sandbox_init(myr_sandbox *sandbox, const char *file, void *context) {
    *sandbox = (myr_sandbox){.context = context, .pool = MYR_RESERVE(uint8_t, MYR_MAX_SCRIPT_MEMORY)};
    // Lua cuts a longer name short in its messages.
    myr_text_copy(sandbox->file, LUA_IDSIZE, file);
    sandbox->lua = lua_newstate(allocate, sandbox);
    *(myr_sandbox **)lua_getextraspace(sandbox->lua) = sandbox;
    lua_gc(sandbox->lua, LUA_GCSTOP);
}

void myr_sandbox_free(myr_sandbox *sandbox) {
    myr_release(sandbox->pool);
    free(sandbox->frozen);
}

void myr_sandbox_freeze(myr_sandbox *sandbox) {
    sandbox->frozen_size = sandbox->used;
    sandbox->frozen = memcpy(MYR_NEW_ARRAY(uint8_t, sandbox->used), sandbox->pool, sandbox->used);
}

static void take_error(myr_sandbox *sandbox) {
    bool is_text = lua_type(sandbox->lua, -1) == LUA_TSTRING;
    myr_error *error = &sandbox->error;
    myr_text_clean(error->text, sizeof error->text,
                   is_text ? lua_tostring(sandbox->lua, -1) : "an error without a text");
    size_t length = strlen(sandbox->file);
    if (strncmp(error->text, sandbox->file, length) != 0 || error->text[length] != ':') name_place(sandbox);
    sandbox->failed = true;
}

bool myr_sandbox_run(myr_sandbox *sandbox, lua_CFunction body, void *argument, uint32_t allowance) {
    lua_State *lua = sandbox->lua;
    if (sandbox->frozen) {
        memcpy(sandbox->pool, sandbox->frozen, sandbox->frozen_size);
        sandbox->used = sandbox->frozen_size;
    }
    sandbox->allowance = allowance;
    sandbox->steps = sandbox->steps_at_clock = sandbox->line = 0;
    sandbox->began_ns = 0;
    sandbox->failed = false;
    lua_sethook(lua, hook, LUA_MASKCOUNT | LUA_MASKLINE, STEPS_PER_HOOK);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, argument);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK && !sandbox->failed) take_error(sandbox);
    lua_settop(lua, 0);
    if (sandbox->failed) myr_text_clean(sandbox->error.text, sizeof sandbox->error.text, sandbox->error.text);
    return !sandbox->failed;
}
