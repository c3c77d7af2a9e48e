// How many units were lost in each stretch of a recorded match. It reads the file bit by bit, beside the
// playing.
#pragma once

#include "shared/matchfile/reader.h"

#define MYR_TIMELINE_STRETCHES 120

typedef struct {
    myr_matchfile *file; // its own, since reading overwrites the last record; NULL when all is read
    uint64_t offset;
    uint64_t lost_by_end[MYR_TIMELINE_STRETCHES],
        lost_at_start; // in all; zero for a stretch without a record
} myr_loss_history;

void myr_loss_history_open(myr_loss_history *history, const char *path);
void myr_loss_history_close(myr_loss_history *history);
// Reads for a moment, and brings `losses` up to date.
void myr_loss_history_advance(myr_loss_history *history, uint32_t losses[MYR_TIMELINE_STRETCHES]);
