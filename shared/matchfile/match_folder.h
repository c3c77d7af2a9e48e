// The folder where hosted matches are kept, and what a menu shows of each.
#pragma once

#include "shared/base/paths.h"
#include "shared/matchfile/seats.h"
#include "shared/world/frame.h"

#define MYR_MATCH_EXTENSION ".myriad"
#define MYR_DEFAULT_MATCH_FOLDER_MB 2000

typedef struct {
    char *path;
    uint64_t bytes;
    int64_t modified;  // Unix time
    myr_error problem; // why the file does not open; empty if it does, and only then is the rest filled
    int64_t started;   // Unix time
    char title[MYR_MAX_NAME_BYTES], map_name[MYR_MAX_NAME_BYTES];
    uint32_t ticks, player_count;
    bool complete;       // closed cleanly
    bool is_save;        // see myr_match_file_is_save
    bool in_use;         // a server is still writing it
    myr_outcome outcome; // a match that is not decided can be resumed
    myr_recorded_seats seats;
} myr_match_summary;

typedef struct {
    myr_match_summary *matches; // the newest first
    uint32_t count;
} myr_match_list;

// A NULL folder, here and below, is `matches` in the user's data folder. A missing folder is empty.
myr_match_list myr_match_folder_list(const char *folder);
void myr_match_list_free(myr_match_list *list);

// Makes the folder, and gives a path in it that is named for the present time. Release with free().
char *myr_match_folder_new_path(const char *folder, myr_error *error);
// Deletes the oldest files that bear such names until they take at most `keep_bytes`. Spares the newest,
// those in use, and any that the user has renamed.
void myr_match_folder_prune(const char *folder, uint64_t keep_bytes);
// For a file that has just been finished. If the clock has been set back, so that others in its folder lie in
// the future, dates it after them.
void myr_match_folder_mark_newest(const char *path);

// A save is a match file that nobody may write to. Playing on from it records into a new file.
bool myr_match_file_is_save(const char *path);
// Where the save of that name goes, beside the match file. False if the name cannot be a save's.
bool myr_match_file_save_path(const char *match_path, const char *name, myr_path *path, myr_error *error);
// Copies the file as it is now, and waits for the disk. An older save is replaced in one step.
bool myr_match_file_copy_to_save(const char *match_path, const char *save_path, myr_error *error);
