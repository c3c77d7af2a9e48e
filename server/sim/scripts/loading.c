// Making a script, from a scenario or from a saved state.
#include "server/sim/scripts/scripts.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "server/sim/scripts/calls/calls.h"
#include "server/sim/scripts/lua/constants.h"
#include "server/sim/scripts/lua/library.h"
#include "server/sim/scripts/lua/maths.h"
#include "server/sim/scripts/lua/saved_state.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static void open_calls(lua_State *lua) {
    const luaL_Reg *const subjects[] = {myr_match_calls, myr_unit_calls, myr_objective_calls,
                                        myr_reinforcement_calls};
    lua_newtable(lua);
    for (size_t i = 0; i < MYR_COUNT_OF(subjects); i++) luaL_setfuncs(lua, subjects[i], 0);
    lua_setglobal(lua, "match");
    lua_getglobal(lua, "math");
    lua_pushcfunction(lua, myr_call_random);
    lua_setfield(lua, -2, "random");
    lua_newtable(lua);
    lua_setglobal(lua, "state");
}

static void find_hooks(lua_State *lua, myr_script *script) {
    for (uint32_t hook = 0; hook < MYR_HOOK_COUNT; hook++, lua_pop(lua, 1)) {
        int type = lua_getglobal(lua, myr_hook_names[hook]);
        if (type != LUA_TNIL && type != LUA_TFUNCTION)
            myr_raise(lua, "%s must be a function", myr_hook_names[hook]);
        script->hooks |= (uint32_t)(type == LUA_TFUNCTION) << hook;
    }
}

static void warn_of_unknown_hooks(lua_State *lua, const myr_script *script) {
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        bool is_hook = false;
        for (uint32_t hook = 0; hook < MYR_HOOK_COUNT; hook++)
            is_hook |= strcmp(name, myr_hook_names[hook]) == 0;
        if (!is_hook && strncasecmp(name, "on_", 3) == 0)
            MYR_WARNING("%s: %.64s is no hook, so the match never calls it", script->source.name, name);
    }
    lua_pop(lua, 1);
}

static int run_top_level(lua_State *lua) {
    const myr_writer *text = lua_touserdata(lua, 1);
    myr_script *script = myr_sandbox_of(lua)->context;
    myr_library_open(lua);
    open_calls(lua);
    const char *name = lua_pushfstring(lua, "=%s", script->sandbox.file);
    if (luaL_loadbufferx(lua, (const char *)text->data, text->size, name, "t") != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 0, 0);
    find_hooks(lua, script);
    if (!script->sim) warn_of_unknown_hooks(lua, script);
    myr_state_pack(lua, &script->state);
    myr_state_clear(lua);
    myr_constants_note(lua);
    return 0;
}

// Takes the source's text over.
static myr_script *open_script(myr_sim *sim, myr_scenario_script source) {
    myr_script *script = MYR_NEW(myr_script);
    script->sim = sim;
    script->source = source;
    script->source_hash = XXH3_64bits(source.text, strlen(source.text));
    script->state =
        myr_writer_over(MYR_RESERVE(uint8_t, MYR_MAX_SCRIPT_STATE_BYTES), MYR_MAX_SCRIPT_STATE_BYTES);
    script->spare_state =
        myr_writer_over(MYR_RESERVE(uint8_t, MYR_MAX_SCRIPT_STATE_BYTES), MYR_MAX_SCRIPT_STATE_BYTES);
    myr_sandbox_init(&script->sandbox, source.name, script);
    myr_writer text = {0};
    myr_powers_rewrite(source.text, &text);
    if (myr_sandbox_run(&script->sandbox, run_top_level, &text, 1))
        myr_sandbox_freeze(&script->sandbox);
    else
        script->failure = script->sandbox.error;
    myr_writer_free(&text);
    return script;
}

static void allocate_for_match(myr_script *script) {
    myr_sim *sim = script->sim;
    const myr_map *map = sim->frame.map;
    script->rows = myr_reserve_rows(sim);
    script->ids = myr_reserve_rows(sim);
    script->newcomer_tiles = myr_reserve_rows(sim);
    script->newcomers_on = MYR_RESERVE(uint8_t, (size_t)map->columns * map->rows);
    sim->match.tags =
        myr_resize(sim->match.tags, sim->match.tag_count + script->spare_tag_count, sizeof(char *));
    for (uint32_t i = 0; i < script->spare_tag_count; i++)
        script->spare_tags[i] = MYR_NEW_ARRAY(char, MYR_MAX_NAME_BYTES);
}

static myr_scenario_script copy_of(const myr_scenario_script *source) {
    myr_scenario_script copy = *source;
    copy.text = myr_copy_text(source->text);
    return copy;
}

bool myr_script_check(const myr_scenario_script *source, myr_error *error) {
    myr_script *script = open_script(NULL, copy_of(source));
    bool has_loaded = !script->sandbox.failed;
    if (!has_loaded) *error = script->failure;
    myr_script_destroy(script);
    return has_loaded;
}

myr_script *myr_script_create(myr_sim *sim, const myr_scenario_script *source) {
    myr_script *script = open_script(sim, copy_of(source));
    script->spare_tag_count = MYR_MAX_SCRIPT_TAGS;
    allocate_for_match(script);
    sim->frame.script_failed = script->sandbox.failed;
    myr_script_set_time_limit(sim, source->time_limit_seconds * MYR_TICK_HZ);
    return script;
}

void myr_script_destroy(myr_script *script) {
    if (!script) return;
    for (uint32_t i = 0; i < script->spare_tag_count; i++) free(script->spare_tags[i]);
    myr_release(script->newcomers_on);
    myr_release(script->newcomer_tiles);
    myr_release(script->ids);
    myr_release(script->rows);
    myr_sandbox_free(&script->sandbox);
    myr_release(script->spare_state.data);
    myr_release(script->state.data);
    free(script->source.text);
    free(script);
}

// ---- Saving. The record is what the scenario fixed, then what has happened since.

static void write_progress(const myr_sim *sim, myr_writer *writer) {
    myr_write_varint(writer, sim->script->spare_tag_count);
    myr_write_u8(writer, sim->skips_usual_victory);
    myr_objectives_write(&sim->frame.objectives, writer);
    myr_write_varint(writer, sim->script->state.size);
    myr_write_bytes(writer, sim->script->state.data, sim->script->state.size);
    myr_write_u8(writer, sim->frame.script_failed);
}

void myr_script_save(const myr_sim *sim, myr_writer *writer) {
    const myr_script *script = sim->script;
    myr_write_text(writer, script->source.name);
    myr_write_text(writer, script->source.text);
    myr_mode_options_write(&script->source.options, writer);
    write_progress(sim, writer);
    myr_write_text(writer, script->failure.text);
}

// Without the failure's words, which are partly Lua's.
uint64_t myr_script_hash(const myr_sim *sim) {
    myr_writer bytes = {0};
    myr_mode_options_write(&sim->script->source.options, &bytes);
    write_progress(sim, &bytes);
    uint64_t hash = XXH3_64bits_withSeed(bytes.data, bytes.size, sim->script->source_hash);
    myr_writer_free(&bytes);
    return hash;
}

static int try_saved_state(lua_State *lua) {
    myr_script *script = myr_sandbox_of(lua)->context;
    myr_state_unpack(lua, *(const myr_reader *)lua_touserdata(lua, 1));
    script->state.size = 0;
    myr_state_pack(lua, &script->state);
    return 0;
}

static bool read_progress(myr_sim *sim, myr_reader *reader, myr_error *error) {
    myr_script *script = sim->script;
    script->spare_tag_count = myr_read_below(reader, MYR_MAX_SCRIPT_TAGS + 1);
    allocate_for_match(script);
    sim->skips_usual_victory = myr_read_u8(reader);
    bool has_objectives = myr_objectives_read(&sim->frame.objectives, reader, sim->frame.map);
    size_t size = myr_read_below(reader, MYR_MAX_SCRIPT_STATE_BYTES + 1);
    myr_reader state = myr_reader_over(myr_read_span(reader, size), size);
    sim->frame.script_failed = myr_read_u8(reader);
    myr_read_text(reader, script->failure.text, sizeof script->failure.text);
    if (reader->failed || !has_objectives || !myr_text_is_clean(script->failure.text)) return false;
    MYR_FOR_OBJECTIVES(it, &sim->frame.objectives) {
        if (MYR_MAX(it->holder, it->claimant) >= (int)sim->frame.player_count) return false;
    }
    return myr_sandbox_run(&script->sandbox, try_saved_state, &state, 1) ||
           MYR_FAIL(error, "%s", script->sandbox.error.text);
}

bool myr_script_load(myr_sim *sim, myr_reader *reader, myr_error *error) {
    if (sim->match.mode != MYR_SCRIPTED) return true;
    myr_scenario_script source = {.text = MYR_NEW_ARRAY(char, MYR_MAX_SCRIPT_BYTES + 1)};
    myr_read_text(reader, source.name, sizeof source.name);
    myr_text_clean(source.name, sizeof source.name, source.name);
    myr_read_text(reader, source.text, MYR_MAX_SCRIPT_BYTES + 1);
    myr_mode_options_read(&source.options, reader);
    sim->script = open_script(sim, source);
    if (sim->script->sandbox.failed) return MYR_FAIL(error, "%s", sim->script->failure.text);
    return read_progress(sim, reader, error);
}
