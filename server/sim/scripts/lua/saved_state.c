// A value is a byte for its type, and then:
//
//     integer   a signed
//     float     8 bytes
//     text      a length, and the bytes
//     table     two counts; the values at the keys from 1 up; then each other key, in order, with its value
//     repeat    the number of a table that came before, counting from 1
#include "server/sim/scripts/lua/saved_state.h"

#include <math.h>
#include <string.h>

#include "server/sim/scripts/lua/keys.h"

// Match files hold these numbers.
enum { FALSE_VALUE, TRUE_VALUE, INTEGER, FLOAT, TEXT, TABLE, REPEAT };
enum { STACK_PER_TABLE = 6 };

typedef struct {
    lua_State *lua;
    myr_writer *writer;
    myr_reader reader;
    int tables; // on Lua's stack: from each table to its number, or the other way
    lua_Integer table_count;
    uint32_t depth;
    myr_key path[MYR_MAX_SCRIPT_STATE_DEPTH];
} coder;

static _Noreturn void refuse(const coder *it, const char *why) {
    char name[256] = "state";
    for (uint32_t i = 0; i < it->depth; i++) myr_key_append(&it->path[i], name, sizeof name);
    myr_raise(it->lua, "%s cannot be saved: %s", name, why);
}

static void pack_key(const coder *it, const myr_key *key) {
    if (key->type == MYR_BOOLEAN_KEY) {
        myr_write_u8(it->writer, key->integer ? TRUE_VALUE : FALSE_VALUE);
    } else if (key->type == MYR_TEXT_KEY) {
        myr_write_u8(it->writer, TEXT);
        myr_write_varint(it->writer, (uint64_t)key->integer);
        myr_write_bytes(it->writer, key->text, (size_t)key->integer);
    } else if (key->is_integer) {
        myr_write_u8(it->writer, INTEGER);
        myr_write_signed(it->writer, key->integer);
    } else {
        // Its bits differ between processors.
        if (isnan(key->number)) refuse(it, "it is not a number, as 0 / 0 is not");
        myr_write_u8(it->writer, FLOAT);
        myr_write_bytes(it->writer, &key->number, sizeof key->number);
    }
}

// False, with the table given its number, if it is new.
static bool pack_repeat(coder *it) {
    lua_State *lua = it->lua;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, it->tables);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    myr_write_u8(it->writer, number ? REPEAT : TABLE);
    if (number) {
        myr_write_varint(it->writer, (uint64_t)number);
        return true;
    }
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, ++it->table_count);
    lua_rawset(lua, it->tables);
    return false;
}

// NOLINTBEGIN(misc-no-recursion): the depth is limited.
static void pack_table(coder *it);

static void pack_field(coder *it, myr_key key) {
    it->path[it->depth++] = key;
    myr_key_push(it->lua, &key);
    int type = lua_rawget(it->lua, -2);
    myr_key value = myr_key_at(it->lua, -1);
    if (type == LUA_TTABLE)
        pack_table(it);
    else if (value.type == MYR_UNORDERED_KEY)
        refuse(it, "it is a function");
    else
        pack_key(it, &value);
    lua_pop(it->lua, 1);
    it->depth--;
}

static void pack_table(coder *it) {
    lua_State *lua = it->lua;
    luaL_checkstack(lua, STACK_PER_TABLE, NULL);
    if (pack_repeat(it)) return;
    if (it->depth == MYR_MAX_SCRIPT_STATE_DEPTH) refuse(it, "it lies too deep");
    lua_Integer length = 0;
    for (; lua_rawgeti(lua, -1, length + 1) != LUA_TNIL; lua_pop(lua, 1)) length++;
    lua_pop(lua, 1);
    myr_keys_of_table keys = myr_sorted_keys(lua, -1, length);
    if (keys.has_unordered) refuse(it, "it has a table or a function as a key");
    myr_write_varint(it->writer, (uint64_t)length);
    myr_write_varint(it->writer, keys.count);
    for (lua_Integer i = 1; i <= length; i++)
        pack_field(it, (myr_key){MYR_NUMBER_KEY, true, i, (lua_Number)i, NULL});
    for (size_t i = 0; i < keys.count; i++) {
        pack_key(it, &keys.list[i]);
        pack_field(it, keys.list[i]);
    }
}

static _Noreturn void refuse_damage(const coder *it) {
    myr_raise(it->lua, "the saved state is damaged");
}

static void unpack_value(coder *it, bool is_key);

static void unpack_table(coder *it) {
    lua_State *lua = it->lua;
    uint32_t most = (uint32_t)myr_reader_left(&it->reader);
    uint32_t length = myr_read_below(&it->reader, most), others = myr_read_below(&it->reader, most);
    if (it->depth == MYR_MAX_SCRIPT_STATE_DEPTH) refuse_damage(it);
    luaL_checkstack(lua, STACK_PER_TABLE, NULL);
    if (it->depth++)
        lua_createtable(lua, (int)length, (int)others);
    else
        lua_getglobal(lua, "state");
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, it->tables, ++it->table_count);
    for (uint32_t i = 1; i <= length; i++) {
        unpack_value(it, false);
        lua_rawseti(lua, -2, i);
    }
    for (uint32_t i = 0; i < others; i++) {
        unpack_value(it, true);
        unpack_value(it, false);
        lua_rawset(lua, -3);
    }
    it->depth--;
}

static void unpack_value(coder *it, bool is_key) {
    lua_State *lua = it->lua;
    myr_reader *reader = &it->reader;
    uint8_t type = myr_read_u8(reader);
    if (type > (is_key ? TEXT : REPEAT)) refuse_damage(it);
    if (type == INTEGER) {
        lua_pushinteger(lua, myr_read_signed(reader));
    } else if (type == FLOAT) {
        lua_Number number = 0;
        myr_read_bytes(reader, &number, sizeof number);
        reader->failed |= isnan(number) != 0;
        lua_pushnumber(lua, number);
    } else if (type == TEXT) {
        size_t length = myr_read_below(reader, MYR_MAX_SCRIPT_TEXT + 1);
        const uint8_t *text = myr_read_span(reader, length);
        lua_pushlstring(lua, (const char *)text, text ? length : 0);
    } else if (type == TABLE) {
        unpack_table(it);
    } else if (type == REPEAT) {
        reader->failed |= lua_rawgeti(lua, it->tables, myr_read_below(reader, UINT32_MAX)) == LUA_TNIL;
    } else {
        lua_pushboolean(lua, type == TRUE_VALUE);
    }
    if (reader->failed) refuse_damage(it);
}
// NOLINTEND(misc-no-recursion)

void myr_state_pack(lua_State *lua, myr_writer *writer) {
    lua_newtable(lua);
    coder it = {.lua = lua, .writer = writer, .tables = lua_gettop(lua)};
    if (lua_getglobal(lua, "state") != LUA_TTABLE) myr_raise(lua, "state must be a table");
    pack_table(&it);
    if (writer->failed)
        myr_raise(lua, "state is larger than %d bytes when saved", MYR_MAX_SCRIPT_STATE_BYTES);
    lua_pop(lua, 2);
}

void myr_state_clear(lua_State *lua) {
    lua_getglobal(lua, "state");
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pop(lua, 1);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, -4);
    }
    lua_pop(lua, 1);
}

void myr_state_unpack(lua_State *lua, myr_reader reader) {
    lua_newtable(lua);
    coder it = {.lua = lua, .reader = reader, .tables = lua_gettop(lua)};
    if (myr_read_u8(&it.reader) != TABLE) refuse_damage(&it);
    unpack_table(&it);
    if (it.reader.failed || myr_reader_left(&it.reader)) refuse_damage(&it);
    lua_pop(lua, 2);
}
