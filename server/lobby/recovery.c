// The note: {"version": 1, "match": PATH, "map": NAME, "seed": "7", "turn": 2, "tries": 1, "tick": 900}
#include "server/lobby/recovery.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/lobby/rotation.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/matchfile/appender.h"
#include "shared/matchfile/reader.h"

enum { NOTE_VERSION = 1, LARGEST_NOTE_BYTES = 65536 };
// A crash that the match itself causes comes at the same tick again. One that comes later has another cause.
enum { MOST_TRIES = 2, PROGRESS_TICKS = 60 };

typedef struct {
    myr_path match;
    myr_played played;
    uint32_t turn;        // of the rotation
    uint32_t tries, tick; // how often it has been recovered, and from where
} note;

static bool read_note(const myr_lobby *lobby, note *read) {
    const char *path = lobby->config.recovery_path, *seed = "";
    *read = (note){0};
    if (!path || !myr_file_exists(path)) return false;
    myr_error error;
    uint32_t version = 0;
    json_t *root = myr_json_load(path, LARGEST_NOTE_BYTES, &error);
    bool is_read = root && myr_json_u32(root, "version", 1, NOTE_VERSION, &version, &error) &&
                   myr_json_text(root, "match", read->match.text, sizeof read->match.text, &error) &&
                   myr_json_text(root, "map", read->played.map, sizeof read->played.map, &error) &&
                   myr_json_string(root, "seed", &seed, &error) &&
                   myr_json_u32(root, "turn", 0, MYR_MAX_LOBBY_CHOICES, &read->turn, &error) &&
                   myr_json_u32(root, "tries", 0, INT32_MAX, &read->tries, &error) &&
                   myr_json_u32(root, "tick", 0, UINT32_MAX, &read->tick, &error);
    read->played.has_seed = *seed;
    read->played.seed = strtoull(seed, NULL, 10);
    json_decref(root);
    if (!is_read) MYR_WARNING("the note of the last match cannot be read: %s", error.text);
    return is_read;
}

static bool write_note(const myr_lobby *lobby, const note *written) {
    const char *path = lobby->config.recovery_path;
    json_t *seed = written->played.has_seed ? json_sprintf("%llu", (unsigned long long)written->played.seed)
                                            : json_null();
    json_t *root =
        json_pack("{s:i, s:o, s:o, s:o, s:I, s:I, s:I}", "version", NOTE_VERSION, "match",
                  myr_json_from_text(written->match.text), "map", myr_json_from_text(written->played.map),
                  "seed", seed, "turn", (json_int_t)written->turn, "tries", (json_int_t)written->tries,
                  "tick", (json_int_t)written->tick);
    myr_error error;
    bool is_written =
        myr_make_private_folders(myr_path_folder(path).text, &error) && myr_json_save(path, root, &error);
    json_decref(root);
    if (!is_written && lobby->config.options.recovers)
        MYR_WARNING("the match cannot be recovered: %s", error.text);
    return is_written;
}

static void set_aside(const char *path) {
    myr_path aside = myr_path_format("%s.crashed", path);
    if (rename(path, aside.text) == 0)
        MYR_ERROR("the match keeps crashing the server, and is set aside as %s", aside.text);
    else
        MYR_ERROR("%s keeps crashing the server, and cannot be set aside: %s", path, strerror(errno));
}

// The try is counted before the file is so much as opened, since that may be what crashes.
static bool should_try(const myr_lobby *lobby, note *last) {
    last->tries++;
    if (!write_note(lobby, last)) return false;
    if (last->tries <= MOST_TRIES + 1) {
        myr_error error;
        myr_matchfile *file = myr_matchfile_open(last->match.text, &error);
        if (!file) {
            MYR_WARNING("the last match cannot be recovered: %s", error.text);
            return false;
        }
        bool is_complete = file->complete;
        if (file->last_tick > (uint64_t)last->tick + PROGRESS_TICKS) last->tries = 1;
        last->tick = file->last_tick;
        myr_matchfile_close(file);
        if (is_complete) return false;
    }
    if (last->tries <= MOST_TRIES) return write_note(lobby, last);
    set_aside(last->match.text);
    return false;
}

const myr_match_options *myr_recovery_begin(myr_lobby *lobby) {
    note last;
    if (!lobby->config.options.recovers || !read_note(lobby, &last) ||
        myr_matchfile_is_in_use(last.match.text))
        return NULL;
    if (!should_try(lobby, &last)) {
        unlink(lobby->config.recovery_path);
        return NULL;
    }
    MYR_INFO("recovering %s, which a crash cut short", last.match.text);
    myr_recovery *recovery = &lobby->recovery;
    recovery->noted_match = last.match;
    recovery->options = *lobby->config.match;
    recovery->options.resume_path = recovery->noted_match.text;
    recovery->options.record_path = NULL;
    return &recovery->options;
}

void myr_recovery_recall(myr_lobby *lobby, const char *match_path) {
    note last;
    bool is_noted = read_note(lobby, &last) &&
                    strcmp(myr_path_absolute(last.match.text).text, myr_path_absolute(match_path).text) == 0;
    lobby->played = is_noted ? last.played : (myr_played){0};
    if (is_noted) myr_rotation_go_to(lobby, last.turn);
    myr_matchfile *file = myr_matchfile_open(match_path, &(myr_error){0});
    if (!file) return;
    lobby->played.started = file->about.started;
    if (!is_noted) myr_text_clean(lobby->played.map, sizeof lobby->played.map, file->about.map_name);
    myr_matchfile_close(file);
}

void myr_recovery_note_match(myr_lobby *lobby) {
    if (!lobby->config.recovery_path || !lobby->match->recorder || myr_match_is_recovered(lobby)) return;
    lobby->recovery.noted_match = myr_path_absolute(myr_recorder_path(lobby->match->recorder));
    write_note(
        lobby,
        &(note){.match = lobby->recovery.noted_match, .played = lobby->played, .turn = lobby->rotation.turn});
}

// Servers on port 0 share a note, so it may have become another's.
void myr_recovery_forget(myr_lobby *lobby) {
    note last;
    if (read_note(lobby, &last) && strcmp(last.match.text, lobby->recovery.noted_match.text) == 0)
        unlink(lobby->config.recovery_path);
}
