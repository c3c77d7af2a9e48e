#include "server/recording/verify.h"

#include "server/recording/rerun.h"
#include "shared/matchfile/block.h"

#include <inttypes.h>

static bool picture_reads(const myr_matchfile *file, myr_block *block) {
    const myr_record_header *header = &file->header;
    if (header->type == MYR_CHECKPOINT_RECORD)
        return myr_block_read_checkpoint(block, header->tick, &file->parts);
    if (header->type != MYR_BLOCK_RECORD) return true;
    return block->quantisation.position_shift && header->from_tick == block->from_tick + block->length &&
           myr_block_read(block, header->tick - header->from_tick, &file->parts);
}

static bool check_records(myr_rerun *rerun, myr_error *error) {
    myr_matchfile *file = rerun->file;
    myr_block block;
    myr_block_init(&block, rerun->defs, rerun->map->size);
    myr_record_result result = MYR_RECORD_READ;
    for (uint64_t next = MYR_PREAMBLE_BYTES; result == MYR_RECORD_READ;) {
        uint64_t offset = next;
        myr_recorded_seats seats;
        myr_scoreboard scoreboard;
        result = myr_matchfile_read(file, &next, MYR_BLOCK_PARTS | MYR_PLAYER_PARTS, error);
        if (result != MYR_RECORD_READ) break;
        if (picture_reads(file, &block) && myr_matchfile_take_players(file, &seats, &scoreboard)) continue;
        myr_matchfile_refuse(file, offset, "its picture makes no sense", error);
        result = MYR_RECORD_DAMAGED;
    }
    myr_block_free(&block);
    return result == MYR_RECORD_NONE;
}

static bool rules_are_ours(const myr_rerun *rerun, myr_error *error) {
    return rerun->rules == MYR_RULES_VERSION ||
           MYR_FAIL(error,
                    "%s: the rules differ: from tick %" PRIu32 " it was played under version %" PRIu64
                    ", and these are version %d. It can still be watched and resumed",
                    rerun->file->path, myr_sim_frame(rerun->sim)->tick, rerun->rules, MYR_RULES_VERSION);
}

static bool check_ticks(myr_rerun *rerun, myr_verification *found, myr_error *error) {
    const myr_matchfile *file = rerun->file;
    for (uint32_t index = 0; index < file->checkpoint_count; index++) {
        // Loading each full state also shows that a match could be resumed from it.
        if (!myr_rerun_load(rerun, index, error) || !rules_are_ours(rerun, error) ||
            !myr_rerun_agrees_with(rerun, index, error))
            return false;
        bool is_last = index + 1 == file->checkpoint_count;
        myr_rerun_result result =
            myr_rerun_play(rerun, is_last ? file->last_tick : file->checkpoints[index + 1].tick, error);
        if (result == MYR_RERUN_DIFFERS || (is_last && result == MYR_RERUN_STOPPED)) return false;
        if (result == MYR_RERUN_STOPPED)
            found->gaps++;
        else if (!is_last && !myr_rerun_agrees_with(rerun, index + 1, error))
            return false;
    }
    found->hash = myr_sim_hash(rerun->sim);
    found->ticks = file->last_tick;
    found->complete = file->complete;
    return true;
}

myr_verdict myr_verify_with_checks(const char *path, const myr_sim_config *config, uint32_t check_every,
                                   myr_verification *found, myr_error *error) {
    *found = (myr_verification){0};
    myr_rerun rerun;
    myr_verdict verdict = MYR_UNREADABLE;
    if (myr_rerun_open(&rerun, path, config, error)) {
        rerun.check_every = check_every;
        verdict = check_records(&rerun, error) && check_ticks(&rerun, found, error) ? MYR_VERIFIED
                                                                                    : MYR_NOT_VERIFIED;
    }
    myr_rerun_close(&rerun);
    return verdict;
}

myr_verdict myr_verify(const char *path, const myr_sim_config *config, myr_verification *found,
                       myr_error *error) {
    return myr_verify_with_checks(path, config, 0, found, error);
}
