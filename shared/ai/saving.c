// A bot's memory as bytes: the number of turns taken, and unless that is zero, the rest.
#include "shared/ai/state.h"

#include <string.h>

#include "shared/map/stored_point.h"

void myr_ai_save(const myr_ai *ai, myr_writer *writer) {
    const myr_ai_memory *memory = &ai->memory;
    myr_write_u32(writer, memory->turn);
    if (!memory->turn) return;
    myr_write_varint(writer, memory->build_task_count);
    for (const myr_build_task *it = memory->build_tasks; it < memory->build_tasks + memory->build_task_count;
         it++) {
        myr_write_u32(writer, it->builder);
        myr_write_varint(writer, it->kind);
        myr_write_u32(writer, it->turn);
        myr_write_map_point(writer, it->at);
    }
    myr_write_u32(writer, memory->stock);
    for (uint32_t role = 0; role < MYR_ROLE_COUNT; role++) myr_write_u32(writer, memory->enemy_worth[role]);
    myr_write_u32(writer, memory->wave_worth);
    myr_write_u32(writer, memory->objective_turn);
    myr_write_u32(writer, memory->wave_turn);
    myr_write_u32(writer, memory->raid_turn);
    myr_write_map_point(writer, memory->objective);
    myr_write_map_point(writer, memory->road);
    myr_write_u32(writer, memory->stage_turns);
    myr_write_varint(writer, memory->party_turns);
    myr_write_map_point(writer, memory->party_point);
    myr_write_u32(writer, memory->enemy_air_worth);
    for (const myr_raid *it = memory->raids; it < memory->raids + MYR_WING_COUNT; it++) {
        myr_write_varint(writer, it->is_out);
        myr_write_u32(writer, it->worth);
        myr_write_u32(writer, it->turn);
        myr_write_map_point(writer, it->target);
    }
    myr_write_u32(writer, memory->assault_turn);
    myr_write_varint(writer, memory->is_intercepting);
    myr_write_u32(writer, memory->help_turns);
    myr_write_varint(writer, memory->is_newly_called);
    myr_write_map_point(writer, memory->help_point);
    for (uint32_t i = 0; i < ai->sector_count; i++) myr_write_u16(writer, memory->seen_turn[i]);
    myr_write_bytes(writer, memory->shunned_for, ai->sector_count);
}

bool myr_ai_load(myr_ai *ai, myr_reader *reader) {
    myr_ai_memory *memory = &ai->memory;
    memset(memory, 0, sizeof *memory);
    memory->turn = myr_read_u32(reader);
    if (!memory->turn) return !reader->failed;
    memory->build_task_count = myr_read_below(reader, MYR_AI_BUILDERS + 1);
    for (myr_build_task *it = memory->build_tasks; it < memory->build_tasks + memory->build_task_count;
         it++) {
        it->builder = myr_read_u32(reader);
        it->kind = myr_read_below(reader, ai->defs->count);
        it->turn = myr_read_u32(reader);
        it->at = myr_read_map_point(reader, ai->map);
    }
    memory->stock = myr_read_u32(reader);
    for (uint32_t role = 0; role < MYR_ROLE_COUNT; role++) memory->enemy_worth[role] = myr_read_u32(reader);
    memory->wave_worth = myr_read_u32(reader);
    memory->objective_turn = myr_read_u32(reader);
    memory->wave_turn = myr_read_u32(reader);
    memory->raid_turn = myr_read_u32(reader);
    memory->objective = myr_read_map_point(reader, ai->map);
    memory->road = myr_read_map_point(reader, ai->map);
    memory->stage_turns = myr_read_u32(reader);
    memory->party_turns = myr_read_below(reader, MYR_AI_PARTY_TURNS + 1);
    memory->party_point = myr_read_map_point(reader, ai->map);
    memory->enemy_air_worth = myr_read_u32(reader);
    for (myr_raid *it = memory->raids; it < memory->raids + MYR_WING_COUNT; it++) {
        it->is_out = myr_read_below(reader, 2);
        it->worth = myr_read_u32(reader);
        it->turn = myr_read_u32(reader);
        it->target = myr_read_map_point(reader, ai->map);
    }
    memory->assault_turn = myr_read_u32(reader);
    memory->is_intercepting = myr_read_below(reader, 2);
    memory->help_turns = myr_read_u32(reader);
    memory->is_newly_called = myr_read_below(reader, 2);
    memory->help_point = myr_read_map_point(reader, ai->map);
    for (uint32_t i = 0; i < ai->sector_count; i++) memory->seen_turn[i] = myr_read_u16(reader);
    myr_read_bytes(reader, memory->shunned_for, ai->sector_count);
    return !reader->failed;
}
