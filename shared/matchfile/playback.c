#include "shared/matchfile/playback.h"

#include "shared/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

#define SHOWN_PARTS                                                                                          \
    (MYR_BLOCK_PARTS | MYR_PLAYER_PARTS | MYR_PART_BIT(MYR_PART_OBJECTIVES) | MYR_PART_BIT(MYR_PART_NEW_TAGS))

myr_playback *myr_playback_open(const char *path, myr_error *error) {
    myr_playback *playback = MYR_NEW(myr_playback);
    playback->file = myr_matchfile_open(path, error);
    if (!playback->file ||
        !myr_matchfile_load_world(playback->file, &playback->map, &playback->defs, error)) {
        myr_playback_close(playback);
        return NULL;
    }
    myr_block_init(&playback->block, playback->defs, playback->map->size);
    return playback;
}

void myr_playback_close(myr_playback *playback) {
    if (!playback) return;
    myr_block_free(&playback->block);
    myr_matchfile_close(playback->file);
    if (playback->map) myr_map_destroy(playback->map);
    free(playback->defs);
    myr_writer_free(&playback->tags);
    free(playback);
}

static bool take_players(myr_playback *playback) {
    playback->sites = myr_parts_reader(&playback->file->parts, MYR_PART_SCOREBOARD);
    myr_reader seats = myr_parts_reader(&playback->file->parts, MYR_PART_SEATS);
    const myr_writer *tags = &playback->file->parts.of[MYR_PART_NEW_TAGS];
    if (playback->file->header.type == MYR_CHECKPOINT_RECORD) playback->tags.size = 0;
    if (playback->tags.size + tags->size <= MYR_MAX_RECORD_BYTES)
        myr_write_bytes(&playback->tags, tags->data, tags->size);
    // Objectives in a later release's coding are left out, and the rest is still shown.
    myr_reader objectives = myr_parts_reader(&playback->file->parts, MYR_PART_OBJECTIVES);
    myr_objectives_read(&playback->objectives, &objectives, playback->map);
    return myr_scoreboard_read(&playback->scoreboard, &playback->sites) &&
           (!seats.size || myr_recorded_seats_read(&playback->seats, &seats));
}

static bool load_checkpoint(myr_playback *playback, uint32_t index, myr_error *error) {
    myr_matchfile *file = playback->file;
    myr_checkpoint checkpoint = file->checkpoints[index];
    playback->checkpoint = index;
    playback->next_record = checkpoint.offset;
    myr_record_result result = myr_matchfile_read(file, &playback->next_record, SHOWN_PARTS, error);
    if (result == MYR_RECORD_DAMAGED) return false;
    if (result == MYR_RECORD_READ &&
        myr_block_read_checkpoint(&playback->block, checkpoint.tick, &file->parts) && take_players(playback))
        return true;
    return myr_matchfile_refuse(file, checkpoint.offset, "its picture makes no sense", error);
}

static bool load_next_block(myr_playback *playback, uint32_t wanted_tick, myr_error *error) {
    myr_matchfile *file = playback->file;
    const myr_record_header *header = &file->header;
    uint32_t reached = playback->block.from_tick + playback->block.length;
    uint64_t offset;
    do {
        offset = playback->next_record;
        myr_record_result result = myr_matchfile_read(file, &playback->next_record, SHOWN_PARTS, error);
        if (result == MYR_RECORD_DAMAGED) return false;
        if (result == MYR_RECORD_NONE || header->type == MYR_CHECKPOINT_RECORD)
            return MYR_FAIL(error, "%s: tick %" PRIu32 " lies in a gap, which begins after tick %" PRIu32,
                            file->path, wanted_tick, reached);
    } while (header->type != MYR_BLOCK_RECORD);

    if (header->from_tick == reached && header->tick > reached &&
        myr_block_read(&playback->block, header->tick - reached, &file->parts) && take_players(playback))
        return true;
    return myr_matchfile_refuse(file, offset, "its picture makes no sense", error);
}

// The last one before the tick, so that the block which ends at a checkpoint gets played; or the first.
static uint32_t checkpoint_before(const myr_matchfile *file, uint32_t tick) {
    uint32_t low = 0, high = file->checkpoint_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(file->checkpoints[middle].tick < tick ? &low : &high) = middle;
    }
    return low;
}

bool myr_playback_seek(myr_playback *playback, uint32_t tick, myr_error *error) {
    const myr_matchfile *file = playback->file;
    const myr_block *block = &playback->block;
    if (tick < file->checkpoints[0].tick || tick > file->last_tick)
        return MYR_FAIL(error, "%s: has no tick %" PRIu32 ", only %" PRIu32 " to %" PRIu32, file->path, tick,
                        file->checkpoints[0].tick, file->last_tick);
    if (playback->has_block && tick == block->from_tick + block->length) return true;

    uint32_t index = checkpoint_before(file, tick);
    bool found = playback->has_block && playback->checkpoint == index && block->from_tick < tick;
    if (!found) found = load_checkpoint(playback, index, error);
    while (found && block->from_tick + block->length < tick) found = load_next_block(playback, tick, error);
    if (!found && index + 1 < file->checkpoint_count && file->checkpoints[index + 1].tick == tick)
        found = load_checkpoint(playback, index + 1, error);
    return playback->has_block = found;
}

static myr_recorded_tags *read_tags(myr_playback *playback, myr_error *error) {
    myr_matchfile *file = playback->file;
    uint64_t offset = MYR_PREAMBLE_BYTES;
    playback->sites = (myr_reader){0};
    if (myr_matchfile_read(file, &offset, MYR_PART_BIT(MYR_PART_TAGS), error) != MYR_RECORD_READ) return NULL;
    myr_write_bytes(&file->parts.of[MYR_PART_TAGS], playback->tags.data, playback->tags.size);
    myr_recorded_tags *tags = myr_recorded_tags_read(myr_parts_reader(&file->parts, MYR_PART_TAGS));
    if (!tags) myr_matchfile_refuse(file, MYR_PREAMBLE_BYTES, "its tags make no sense", error);
    return tags;
}

bool myr_playback_dump(myr_playback *playback, uint32_t tick, myr_dump *dump, myr_error *error) {
    myr_recorded_tags *tags = myr_playback_seek(playback, tick, error) ? read_tags(playback, error) : NULL;
    if (!tags) return false;
    const myr_block *block = &playback->block;
    float offset = (float)(tick - block->from_tick);
    for (uint32_t index = 0; index < block->unit_count; index++) {
        const myr_recorded_unit *unit = &block->units[index];
        if (!myr_recorded_unit_is_alive(unit, offset)) continue;
        const myr_kind *kind = &playback->defs->kinds[unit->kind];
        myr_recorded_pose pose = myr_recorded_unit_pose(block, unit, offset);
        myr_condition condition = myr_recorded_unit_condition(block, unit, offset);
        myr_dump_add(
            dump, &(myr_dump_entry){.tick = tick,
                                    .id = unit->id,
                                    .player = unit->player,
                                    .type = kind->name,
                                    .x = myr_to_px(pose.at.x),
                                    .y = myr_to_px(pose.at.y),
                                    .angle = myr_to_degrees(pose.heading),
                                    .health = (double)kind->health * condition.health / MYR_FULL_HEALTH_SHARE,
                                    .tag = myr_recorded_tag(tags, unit->id),
                                    .idle = !(condition.flags & MYR_RECORDED_UNIT_BUSY)});
    }
    myr_recorded_tags_destroy(tags);
    return true;
}
