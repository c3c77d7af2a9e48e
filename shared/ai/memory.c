// A bot's memory as bytes: the number of turns taken, and unless that is zero, the rest.
#include "shared/ai/mind.h"

#include <string.h>

static void write_point(myr_writer *writer, myr_point point) {
    myr_write_u32(writer, (uint32_t)point.x);
    myr_write_u32(writer, (uint32_t)point.y);
}

static myr_point read_point(myr_reader *reader, const myr_map *map) {
    uint32_t x = myr_read_u32(reader), y = myr_read_u32(reader);
    if (x >= (uint32_t)map->size.x || y >= (uint32_t)map->size.y) reader->failed = true;
    return (myr_point){(myr_fixed)x, (myr_fixed)y};
}

void myr_ai_save(const myr_ai *ai, myr_writer *writer) {
    const myr_ai_memory *memory = &ai->memory;
    myr_write_u32(writer, memory->turn);
    if (!memory->turn) return;
    myr_write_varint(writer, memory->errand_count);
    for (const myr_errand *it = memory->errands; it < memory->errands + memory->errand_count; it++) {
        myr_write_u32(writer, it->builder);
        myr_write_varint(writer, it->kind);
        myr_write_u32(writer, it->turn);
        write_point(writer, it->at);
    }
    myr_write_u32(writer, memory->stock);
    for (uint32_t role = 0; role < MYR_ROLE_COUNT; role++) myr_write_u32(writer, memory->enemy_worth[role]);
    myr_write_u32(writer, memory->wave_worth);
    myr_write_u32(writer, memory->objective_turn);
    myr_write_u32(writer, memory->wave_turn);
    myr_write_u32(writer, memory->raid_turn);
    write_point(writer, memory->objective);
    write_point(writer, memory->road);
    myr_write_u32(writer, memory->stage_turns);
    for (uint32_t i = 0; i < ai->sector_count; i++) myr_write_u16(writer, memory->seen_turn[i]);
    myr_write_bytes(writer, memory->shunned_for, ai->sector_count);
}

bool myr_ai_load(myr_ai *ai, myr_reader *reader) {
    myr_ai_memory *memory = &ai->memory;
    memset(memory, 0, sizeof *memory);
    memory->turn = myr_read_u32(reader);
    if (!memory->turn) return !reader->failed;
    memory->errand_count = myr_read_below(reader, MYR_AI_BUILDERS + 1);
    for (myr_errand *it = memory->errands; it < memory->errands + memory->errand_count; it++) {
        it->builder = myr_read_u32(reader);
        it->kind = myr_read_below(reader, ai->defs->count);
        it->turn = myr_read_u32(reader);
        it->at = read_point(reader, ai->map);
    }
    memory->stock = myr_read_u32(reader);
    for (uint32_t role = 0; role < MYR_ROLE_COUNT; role++) memory->enemy_worth[role] = myr_read_u32(reader);
    memory->wave_worth = myr_read_u32(reader);
    memory->objective_turn = myr_read_u32(reader);
    memory->wave_turn = myr_read_u32(reader);
    memory->raid_turn = myr_read_u32(reader);
    memory->objective = read_point(reader, ai->map);
    memory->road = read_point(reader, ai->map);
    memory->stage_turns = myr_read_u32(reader);
    for (uint32_t i = 0; i < ai->sector_count; i++) memory->seen_turn[i] = myr_read_u16(reader);
    myr_read_bytes(reader, memory->shunned_for, ai->sector_count);
    return !reader->failed;
}
