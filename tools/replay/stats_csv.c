#include "tools/replay/stats_csv.h"

#include <inttypes.h>

static void write_rows(const myr_scoreboard *scoreboard, uint32_t tick, FILE *out) {
    for (uint32_t index = 0; index < scoreboard->player_count; index++) {
        const myr_player *player = &scoreboard->players[index];
        fprintf(
            out, "%" PRIu32 ",%.2f,%" PRIu32 ",%d,%" PRIu32 ",%" PRIu64 ",%" PRIu64 ",%.3f,%.3f,%.3f,%d\n",
            tick, (double)tick / MYR_TICK_HZ, index, player->team, player->units, player->built, player->lost,
            (double)player->resources / MYR_RESOURCE, (double)player->income_per_second / MYR_RESOURCE,
            (double)player->earned / MYR_RESOURCE, player->defeated);
    }
}

bool myr_write_stats_csv(myr_matchfile *file, uint32_t every, FILE *out, myr_error *error) {
    if (!myr_matchfile_holds_a_match(file, error)) return false;
    fputs("tick,seconds,player,team,units,built,lost,resources,income,earned,defeated\n", out);
    bool sound = true;
    int64_t written_tick = -1;
    for (uint32_t index = 0; index < file->checkpoint_count; index++) {
        bool is_last = index + 1 == file->checkpoint_count;
        // What reaches the next checkpoint's tick is either repeated there, or was played again after it.
        uint64_t end_tick = is_last ? UINT64_MAX : file->checkpoints[index + 1].tick;
        uint64_t end_offset = is_last ? file->size : file->checkpoints[index + 1].offset;
        for (uint64_t offset = file->checkpoints[index].offset; offset < end_offset;) {
            myr_error damage;
            myr_record_result result =
                myr_matchfile_read(file, &offset, MYR_PART_BIT(MYR_PART_SCOREBOARD), &damage);
            if (result == MYR_RECORD_NONE) break;
            if (result == MYR_RECORD_DAMAGED) {
                if (sound) *error = damage;
                sound = false;
                continue;
            }
            uint32_t tick = file->header.tick;
            bool due = written_tick < 0 || tick / every > written_tick / every || tick == file->last_tick;
            myr_scoreboard scoreboard;
            myr_reader reader = myr_parts_reader(&file->parts, MYR_PART_SCOREBOARD);
            if (!due || tick <= written_tick || tick >= end_tick ||
                !myr_scoreboard_read(&scoreboard, &reader))
                continue;
            write_rows(&scoreboard, tick, out);
            written_tick = tick;
        }
    }
    return sound;
}
