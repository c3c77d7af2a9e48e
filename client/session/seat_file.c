#include "client/session/seat_file.h"

#include <dirent.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "client/session/session.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"
#include "shared/net/key_file.h"

#define FOLDER "seats"
enum {
    FILES_PER_SERVER = MYR_MAX_PLAYERS,
    LINE_BYTES = MYR_SEAT_LINE_BYTES,
    REJOIN_OFFERED_SECONDS = 24 * 3600
};

// -1 if another session holds the file.
static int open_locked(const char *path, int flags) {
    int descriptor = open(path, flags | O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
    close(descriptor);
    return -1;
}

bool myr_seat_record_parse(const char *text, size_t size, myr_seat_record *record) {
    char line[LINE_BYTES] = {0};
    memcpy(line, text, MYR_MIN(size, sizeof line - 1));
    char digits[MYR_TOKEN_TEXT_BYTES];
    char state[8];
    if (sscanf(line, "myriad-seat 1 %32s %7s %399s", digits, state, record->address) != 3) return false;
    record->match_is_unfinished = strcmp(state, "playing") == 0;
    return myr_hex_read(digits, &record->token, sizeof record->token);
}

static bool read_record(int descriptor, myr_seat_record *record) {
    char line[LINE_BYTES];
    ssize_t size = pread(descriptor, line, sizeof line, 0);
    return size > 0 && myr_seat_record_parse(line, (size_t)size, record);
}

static bool was_used_at(int descriptor, const char *address) {
    myr_seat_record record;
    return read_record(descriptor, &record) && strcmp(record.address, address) == 0;
}

// With an address, takes only a file that was last used there.
static int open_free_file(const char *stem, const char *address) {
    for (int number = 0; number < FILES_PER_SERVER; number++) {
        int descriptor = open_locked(myr_path_format("%s.%d", stem, number).text, address ? 0 : O_CREAT);
        if (descriptor < 0) continue;
        if (!address || was_used_at(descriptor, address)) return descriptor;
        close(descriptor);
    }
    return -1;
}

bool myr_seat_file_open(myr_seat_file *file, const uint8_t server_key[MYR_KEY_BYTES], const char *address,
                        myr_token *token) {
    char key[MYR_KEY_TEXT_BYTES];
    myr_hex_write(key, server_key, MYR_KEY_BYTES);
    myr_path stem;
    myr_error error;
    if (!myr_user_path_prepare(MYR_USER_STATE, myr_path_format(FOLDER "/%s", key).text, &stem, &error)) {
        MYR_WARNING("the seat cannot be remembered: %s", error.text);
        return false;
    }
    int descriptor = open_free_file(stem.text, address);
    if (descriptor < 0) descriptor = open_free_file(stem.text, NULL);
    if (descriptor < 0) return false;

    *file = (myr_seat_file){.is_open = true, .descriptor = descriptor};
    myr_seat_record record;
    if (!read_record(descriptor, &record)) randombytes_buf(&record.token, sizeof record.token);
    *token = record.token;
    return true;
}

// In place, since a new file would not carry the lock.
void myr_seat_file_save(myr_seat_file *file, const myr_token *token, const char *address,
                        bool match_is_unfinished) {
    if (!file->is_open) return;
    char digits[MYR_TOKEN_TEXT_BYTES];
    myr_hex_write(digits, token, sizeof *token);
    char line[LINE_BYTES];
    int size = snprintf(line, sizeof line, "myriad-seat 1 %s %s %s\n", digits,
                        match_is_unfinished ? "playing" : "idle", address);
    if (pwrite(file->descriptor, line, (size_t)size, 0) != size || ftruncate(file->descriptor, size) != 0)
        MYR_WARNING("the seat cannot be remembered: its file could not be written");
}

void myr_seat_file_close(myr_seat_file *file) {
    if (file->is_open) close(file->descriptor);
    *file = (myr_seat_file){0};
}

// When the file was saved, or 0 unless it names an unfinished match that no session is in.
static time_t read_rejoin(const char *path, myr_seat_record *record) {
    int descriptor = open_locked(path, 0);
    if (descriptor < 0) return 0;
    struct stat status;
    bool usable =
        read_record(descriptor, record) && record->match_is_unfinished && fstat(descriptor, &status) == 0;
    close(descriptor);
    return usable ? status.st_mtime : 0;
}

bool myr_session_find_rejoin(char *address, size_t capacity) {
    myr_path folder = myr_user_path(MYR_USER_STATE, FOLDER);
    DIR *entries = opendir(folder.text);
    if (!entries) return false;
    bool found = false;
    time_t newest = time(NULL) - REJOIN_OFFERED_SECONDS;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        myr_seat_record record;
        time_t saved = read_rejoin(myr_path_format("%s/%s", folder.text, entry->d_name).text, &record);
        if (saved == 0 || saved <= newest) continue;
        newest = saved;
        found = myr_text_clean(address, capacity, record.address);
    }
    closedir(entries);
    return found;
}
