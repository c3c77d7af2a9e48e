#include "client/replay/loss_history.h"

enum { BYTES_AT_ONCE = 1 << 19 };

void myr_loss_history_open(myr_loss_history *history, const char *path) {
    myr_matchfile *file = myr_matchfile_open(path, &(myr_error){0});
    *history = (myr_loss_history){.file = file};
    if (file && file->checkpoint_count)
        history->offset = file->checkpoints[0].offset;
    else
        myr_loss_history_close(history);
}

void myr_loss_history_close(myr_loss_history *history) {
    if (history->file) myr_matchfile_close(history->file);
    history->file = NULL;
}

static void note_record(myr_loss_history *history) {
    const myr_matchfile *file = history->file;
    myr_reader reader = myr_parts_reader(&file->parts, MYR_PART_SCOREBOARD);
    myr_scoreboard scoreboard;
    if (!reader.size || !myr_scoreboard_read(&scoreboard, &reader)) return;
    uint64_t lost = 0;
    for (uint32_t player = 0; player < scoreboard.player_count; player++)
        lost += scoreboard.players[player].lost;
    uint32_t first = file->checkpoints[0].tick, tick = file->header.tick;
    if (tick <= first)
        history->lost_at_start = lost;
    else if (tick <= file->last_tick)
        history
            ->lost_by_end[(uint64_t)(tick - first - 1) * MYR_TIMELINE_STRETCHES / (file->last_tick - first)] =
            lost;
}

void myr_loss_history_advance(myr_loss_history *history, uint32_t losses[MYR_TIMELINE_STRETCHES]) {
    for (uint64_t end = history->offset + BYTES_AT_ONCE; history->file && history->offset < end;) {
        myr_record_result result = myr_matchfile_read(history->file, &history->offset,
                                                      MYR_PART_BIT(MYR_PART_SCOREBOARD), &(myr_error){0});
        if (result == MYR_RECORD_READ) note_record(history);
        if (result == MYR_RECORD_NONE) myr_loss_history_close(history);
    }
    uint64_t before = history->lost_at_start;
    for (uint32_t i = 0; i < MYR_TIMELINE_STRETCHES; i++) {
        uint64_t lost = MYR_MAX(history->lost_by_end[i], before);
        losses[i] = (uint32_t)MYR_MIN(lost - before, UINT32_MAX);
        before = lost;
    }
}
