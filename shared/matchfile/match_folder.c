#include "shared/matchfile/match_folder.h"

#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/matchfile/appender.h"
#include "shared/matchfile/reader.h"

#include <dirent.h>
#include <fcntl.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define NAME_FORMAT "match-%Y%m%d-%H%M%S"
#define NAME_PATTERN "^match(-[0-9]+){2,3}\\" MYR_MATCH_EXTENSION "$"

static myr_path resolve(const char *folder) {
    return folder ? myr_path_format("%s", folder) : myr_user_path(MYR_USER_DATA, "matches");
}

static int newest_first(const void *left, const void *right) {
    const myr_match_summary *a = left, *b = right;
    return a->modified != b->modified ? (a->modified < b->modified ? 1 : -1) : strverscmp(b->path, a->path);
}

// Fills in what the folder itself tells.
static myr_match_list list_files(const char *folder) {
    myr_path place = resolve(folder);
    myr_match_list list = {0};
    DIR *entries = opendir(place.text);
    if (!entries) return list;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        myr_path path = myr_path_format("%s/%s", place.text, entry->d_name);
        struct stat status;
        if (!myr_path_has_extension(path.text, MYR_MATCH_EXTENSION) || stat(path.text, &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        list.matches = myr_resize(list.matches, list.count + 1, sizeof *list.matches);
        list.matches[list.count++] = (myr_match_summary){
            .path = myr_copy_text(path.text), .bytes = (uint64_t)status.st_size, .modified = status.st_mtime};
    }
    closedir(entries);
    if (list.count) qsort(list.matches, list.count, sizeof *list.matches, newest_first);
    return list;
}

static void summarise(myr_match_summary *summary) {
    myr_error error;
    myr_matchfile *file = myr_matchfile_open(summary->path, &error);
    if (file && myr_matchfile_holds_a_match(file, &error)) {
        myr_scoreboard scoreboard;
        myr_matchfile_last_players(file, &summary->seats, &scoreboard);
        memcpy(summary->title, file->about.title, sizeof summary->title);
        memcpy(summary->map_name, file->about.map_name, sizeof summary->map_name);
        summary->started = file->about.started;
        summary->ticks = file->last_tick;
        summary->complete = file->complete;
        summary->is_save = myr_match_file_is_save(summary->path);
        summary->in_use = myr_matchfile_is_in_use(summary->path);
        summary->player_count = scoreboard.player_count;
        summary->outcome = scoreboard.outcome;
    } else {
        summary->problem = error;
    }
    myr_matchfile_close(file);
}

myr_match_list myr_match_folder_list(const char *folder) {
    myr_match_list list = list_files(folder);
    for (uint32_t index = 0; index < list.count; index++) summarise(&list.matches[index]);
    return list;
}

void myr_match_list_free(myr_match_list *list) {
    for (uint32_t index = 0; index < list->count; index++) free(list->matches[index].path);
    free(list->matches);
    *list = (myr_match_list){0};
}

char *myr_match_folder_new_path(const char *folder, myr_error *error) {
    myr_path place = resolve(folder);
    if (!myr_make_private_folders(place.text, error)) return NULL;
    char name[64];
    time_t now = time(NULL);
    struct tm local;
    strftime(name, sizeof name, NAME_FORMAT, localtime_r(&now, &local));
    return myr_copy_text(myr_path_format("%s/%s" MYR_MATCH_EXTENSION, place.text, name).text);
}

static bool has_default_name(const char *path) {
    regex_t pattern;
    MYR_REQUIRE(regcomp(&pattern, NAME_PATTERN, REG_EXTENDED | REG_NOSUB) == 0);
    bool matches = regexec(&pattern, myr_path_name(path), 0, NULL, 0) == 0;
    regfree(&pattern);
    return matches;
}

void myr_match_folder_prune(const char *folder, uint64_t keep_bytes) {
    myr_match_list list = list_files(folder);
    uint64_t newer_bytes = 0;
    int64_t now = time(NULL);
    bool has_seen_past = false;
    for (uint32_t index = 0; index < list.count; index++) {
        const myr_match_summary *match = &list.matches[index];
        if (!has_default_name(match->path)) continue;
        // After the clock was set back, the first that is not in the future may be the newest: a match that
        // crashed, and so was never marked.
        bool is_past = match->modified <= now;
        bool may_be_newest = newer_bytes == 0 || (is_past && !has_seen_past);
        has_seen_past |= is_past;
        newer_bytes += match->bytes;
        if (newer_bytes <= keep_bytes || may_be_newest || myr_matchfile_is_in_use(match->path)) continue;
        if (unlink(match->path) == 0) MYR_INFO("deleted the old recording %s to make room", match->path);
    }
    myr_match_list_free(&list);
}

void myr_match_folder_mark_newest(const char *path) {
    if (!has_default_name(path)) return;
    myr_match_list list = list_files(myr_path_folder(path).text);
    if (list.count && list.matches[0].modified > time(NULL)) {
        struct timespec later = {.tv_sec = list.matches[0].modified + 1};
        utimensat(AT_FDCWD, path, (const struct timespec[]){{.tv_nsec = UTIME_OMIT}, later}, 0);
    }
    myr_match_list_free(&list);
}

bool myr_match_file_is_save(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
}

bool myr_match_file_save_path(const char *match_path, const char *name, myr_path *path, myr_error *error) {
    if (strlen(name) >= MYR_MAX_NAME_BYTES || !myr_text_is_clean(name) || strpbrk(name, "/\\") || !*name ||
        *name == '.')
        return MYR_FAIL(error, "a save's name has up to %d bytes, no slash, and no dot at its start",
                        MYR_MAX_NAME_BYTES - 1);
    *path = myr_path_format("%s/%s" MYR_MATCH_EXTENSION, myr_path_folder(match_path).text, name);
    return (!has_default_name(path->text) &&
            (!myr_file_exists(path->text) || myr_match_file_is_save(path->text))) ||
           MYR_FAIL(error, "\"%s\" is the name of a recording; choose another", name);
}
