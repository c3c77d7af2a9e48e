// Opens a match file and finds its records. Opening reads the two ends and one header for each checkpoint.
// Every error begins with the path.
#pragma once

#include "shared/matchfile/head.h"
#include "shared/matchfile/scoreboard.h"
#include "shared/matchfile/seats.h"

typedef struct {
    uint64_t offset;
    uint32_t tick;
} myr_checkpoint;

typedef struct {
    char *path;
    int descriptor;
    uint32_t salt;
    uint64_t size;
    myr_match_about about;

    // By rising tick. Where a resumed match went back in time, only what it played last is listed.
    myr_checkpoint *checkpoints;
    uint32_t checkpoint_count; // zero in a file that was cut very early
    uint32_t last_tick;
    uint64_t sound_size; // where the last sound record ends
    bool complete;       // closed cleanly

    // Of the record that was read last.
    myr_record_header header;
    myr_parts parts;
    myr_writer payload;
} myr_matchfile;

typedef enum {
    MYR_RECORD_READ,
    MYR_RECORD_NONE, // the file ends here, or is cut within this record
    MYR_RECORD_DAMAGED,
} myr_record_result;

// NULL on failure.
myr_matchfile *myr_matchfile_open(const char *path, myr_error *error);
void myr_matchfile_close(myr_matchfile *file);
// Fails for a file without a checkpoint.
bool myr_matchfile_holds_a_match(const myr_matchfile *file, myr_error *error);
// On success the caller owns both.
bool myr_matchfile_load_world(myr_matchfile *file, myr_map **map, myr_defs **defs, myr_error *error);

// Reads the record at *offset into `header` and `parts`, and moves the offset past it. Only damage sets the
// error, and it moves the offset to the next record that can be found.
myr_record_result myr_matchfile_read(myr_matchfile *file, uint64_t *offset, myr_part_set wanted,
                                     myr_error *error);
// Is false, with an error that says that the record at `offset` holds nonsense.
bool myr_matchfile_refuse(const myr_matchfile *file, uint64_t offset, const char *what, myr_error *error);

// Updates both from the record that was read last, as far as it holds them.
bool myr_matchfile_take_players(const myr_matchfile *file, myr_recorded_seats *seats,
                                myr_scoreboard *scoreboard);
#define MYR_PLAYER_PARTS (MYR_PART_BIT(MYR_PART_SEATS) | MYR_PART_BIT(MYR_PART_SCOREBOARD))
// Both as they are at the file's end.
void myr_matchfile_last_players(myr_matchfile *file, myr_recorded_seats *seats, myr_scoreboard *scoreboard);
