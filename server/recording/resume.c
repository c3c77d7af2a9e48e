#include "server/recording/resume.h"

#include "server/recording/rerun.h"
#include "shared/base/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// What every player may have waiting, and as much again for changes of bots.
#define MOST_WAITING_BYTES ((size_t)2 * MYR_MAX_PLAYERS * MYR_MAX_WAITING_ORDER_BYTES)

// Gives the index of the one that loaded, or -1 with the reason why the last did not.
static int64_t load_last_sound_checkpoint(myr_rerun *rerun, myr_error *error) {
    uint32_t count = rerun->file->checkpoint_count;
    for (uint32_t index = count; index-- > 0;) {
        myr_error fault;
        if (myr_rerun_load(rerun, index, index == count - 1 ? error : &fault)) {
            if (index < count - 1) MYR_WARNING("%s; going back to an earlier full state", error->text);
            return index;
        }
    }
    return -1;
}

static bool reach_end(myr_rerun *rerun, myr_error *error) {
    int64_t checkpoint = load_last_sound_checkpoint(rerun, error);
    if (checkpoint < 0) return false;
    const myr_matchfile *file = rerun->file;
    uint32_t state_tick = file->checkpoints[checkpoint].tick;
    if (rerun->rules != MYR_RULES_VERSION) {
        MYR_WARNING("%s: played under version %" PRIu64
                    " of the rules, and these are version %d; resuming from "
                    "its last full state, at tick %" PRIu32 " of %" PRIu32,
                    file->path, rerun->rules, MYR_RULES_VERSION, state_tick, file->last_tick);
        return true;
    }
    switch (myr_rerun_play(rerun, file->last_tick, error)) {
    case MYR_RERUN_REACHED: return true;
    case MYR_RERUN_STOPPED:
        MYR_WARNING("%s; resuming from tick %" PRIu32, error->text, myr_sim_frame(rerun->sim)->tick);
        return true;
    default:
        MYR_WARNING("%s; resuming from the full state of tick %" PRIu32, error->text, state_tick);
        return myr_rerun_load(rerun, (uint32_t)checkpoint, error);
    }
}

static void warn_of_a_damaged_end(myr_matchfile *file) {
    uint64_t offset = file->sound_size;
    myr_error damage;
    if (myr_matchfile_read(file, &offset, 0, &damage) == MYR_RECORD_DAMAGED) MYR_WARNING("%s", damage.text);
}

// From a bounded number of full states, so that a long match resumes as quickly as a short one.
static void recall_history(myr_matchfile *file, uint32_t resumed_tick, myr_result *history) {
    uint32_t stride = 1 + file->checkpoint_count / (MYR_MAX_RESULT_SAMPLES / 2);
    for (uint32_t index = 0; index < file->checkpoint_count; index += stride) {
        myr_checkpoint place = file->checkpoints[index];
        myr_scoreboard scoreboard = {0};
        myr_recorded_seats seats;
        myr_error ignored;
        if (place.tick > resumed_tick ||
            myr_matchfile_read(file, &place.offset, MYR_PLAYER_PARTS, &ignored) != MYR_RECORD_READ ||
            !myr_matchfile_take_players(file, &seats, &scoreboard))
            continue;
        myr_frame frame = {.tick = place.tick, .player_count = scoreboard.player_count};
        memcpy(frame.players, scoreboard.players, sizeof frame.players);
        myr_result_observe(history, &frame);
    }
}

// A checkpoint holds all that wait, an interim record adds to them, and a block ends their wait.
static void recall_waiting_orders(myr_matchfile *file, myr_writer *orders) {
    uint64_t offset = file->checkpoints[file->checkpoint_count - 1].offset;
    const myr_writer *part = &file->parts.of[MYR_PART_ORDERS];
    for (myr_record_result result = MYR_RECORD_READ; result != MYR_RECORD_NONE;) {
        result = myr_matchfile_read(file, &offset, MYR_PART_BIT(MYR_PART_ORDERS), &(myr_error){0});
        if (result != MYR_RECORD_READ) continue;
        if (file->header.type == MYR_BLOCK_RECORD)
            orders->size = 0;
        else if (orders->size + part->size <= MOST_WAITING_BYTES)
            myr_write_bytes(orders, part->data, part->size);
    }
}

bool myr_resume(myr_resumed *resumed, const char *path, const myr_sim_config *config, myr_error *error) {
    myr_rerun rerun;
    bool reached = myr_rerun_open(&rerun, path, config, error) && reach_end(&rerun, error);
    *resumed = (myr_resumed){0};
    if (reached) {
        *resumed = (myr_resumed){.map = rerun.map, .defs = rerun.defs, .sim = rerun.sim};
        rerun.map = NULL;
        rerun.defs = NULL;
        rerun.sim = NULL;
        myr_scoreboard scoreboard;
        myr_matchfile_last_players(rerun.file, &resumed->seats, &scoreboard);
        if (myr_sim_frame(resumed->sim)->tick == rerun.file->last_tick)
            recall_waiting_orders(rerun.file, &resumed->waiting_orders);
        recall_history(rerun.file, myr_sim_frame(resumed->sim)->tick, &resumed->history);
        memcpy(resumed->title, rerun.file->about.title, sizeof resumed->title);
        warn_of_a_damaged_end(rerun.file);
    }
    myr_rerun_close(&rerun);
    return reached;
}

void myr_resumed_free(myr_resumed *resumed) {
    if (resumed->sim) myr_sim_destroy(resumed->sim);
    if (resumed->map) myr_map_destroy(resumed->map);
    free(resumed->defs);
    myr_writer_free(&resumed->waiting_orders);
    *resumed = (myr_resumed){0};
}
