#include "shared/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/base/bytes.h"
#include "shared/base/clock.h"
#include "shared/base/paths.h"
#include "shared/base/text.h"

enum { CHUNK_BYTES = 16384, LOCK_WAIT_MS = 2000 };

static bool read_to_end(int descriptor, size_t max_bytes, myr_writer *content, myr_error *error) {
    struct stat status;
    bool too_large =
        !fstat(descriptor, &status) && S_ISREG(status.st_mode) && (size_t)status.st_size > max_bytes;
    while (!too_large) {
        char chunk[CHUNK_BYTES];
        ssize_t got = read(descriptor, chunk, sizeof chunk);
        if (got == 0) return true;
        if (got < 0 && errno != EINTR) return MYR_FAIL(error, "%s", strerror(errno));
        if (got > 0) myr_write_bytes(content, chunk, (size_t)got);
        too_large = content->size > max_bytes;
    }
    return MYR_FAIL(error, "larger than the limit of %zu bytes", max_bytes);
}

bool myr_file_read(const char *path, size_t max_bytes, myr_file *file, myr_error *error) {
    *file = (myr_file){0};
    // Opening a named pipe that nobody writes to would otherwise wait for ever.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return MYR_FAIL(error, "%s: %s", path, strerror(errno));
    fcntl(descriptor, F_SETFL, 0);
    myr_writer content = {0};
    bool complete = read_to_end(descriptor, max_bytes, &content, error);
    close(descriptor);
    if (!complete) {
        myr_writer_free(&content);
        return MYR_FAIL_IN(error, "%s", path);
    }
    myr_write_u8(&content, 0);
    *file = (myr_file){(char *)content.data, content.size - 1};
    return true;
}

bool myr_file_read_text(const char *path, size_t max_bytes, myr_file *file, myr_error *error) {
    if (!myr_file_read(path, max_bytes, file, error)) return false;
    if (myr_text_normalise(file->data, &file->size, error)) return true;
    free(file->data);
    *file = (myr_file){0};
    return MYR_FAIL_IN(error, "%s", path);
}

bool myr_read_secret(const char *given, const char *path, const char *variable, char *secret, size_t capacity,
                     myr_error *error) {
    myr_file file = {0};
    if (!given && path) {
        if (!myr_file_read_text(path, CHUNK_BYTES, &file, error)) return false;
        file.data[strcspn(file.data, "\n")] = 0;
        given = file.data;
    }
    if (!given) given = getenv(variable);
    bool fits = myr_text_copy(secret, capacity, given ? given : ""), lacking = file.data && !*secret;
    free(file.data);
    if (lacking) return MYR_FAIL(error, "%s: the first line holds no password", path);
    return fits || MYR_FAIL(error, "the password is longer than the limit of %zu bytes", capacity - 1);
}

static bool write_all(int descriptor, const char *data, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t written = write(descriptor, data + at, size - at);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) at += (size_t)written;
    }
    return true;
}

static bool write_whole(const char *path, int open_flags, mode_t mode, const void *data, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | open_flags, mode);
    if (descriptor < 0) return false;
    bool written = write_all(descriptor, data, size) && (!fsync(descriptor) || errno == EINVAL);
    return !close(descriptor) && written;
}

static bool replace(const char *path, mode_t mode, const void *data, size_t size, myr_error *error) {
    // Renaming over a device or a pipe would destroy it, and over a link would cut it.
    struct stat status;
    if (!stat(path, &status) && !S_ISREG(status.st_mode))
        return write_whole(path, 0, mode, data, size) || MYR_FAIL(error, "%s: %s", path, strerror(errno));
    myr_path target;
    if (!realpath(path, target.text)) target = myr_path_format("%s", path);

    static atomic_uint drafts;
    myr_path draft = myr_path_format("%s.%d-%u.tmp", target.text, getpid(), atomic_fetch_add(&drafts, 1));
    unlink(draft.text); // left by a crashed process that had our id
    if (write_whole(draft.text, O_CREAT | O_EXCL, mode, data, size) && !rename(draft.text, target.text))
        return true;
    myr_error_set(error, "%s: %s", path, strerror(errno));
    unlink(draft.text);
    return false;
}

bool myr_file_write(const char *path, const void *data, size_t size, myr_error *error) {
    return replace(path, 0666, data, size, error);
}

bool myr_file_write_private(const char *path, const void *data, size_t size, myr_error *error) {
    return replace(path, 0600, data, size, error);
}

bool myr_file_exists(const char *path) {
    return !access(path, F_OK);
}

static bool make_folders(const char *path, mode_t mode, myr_error *error) {
    myr_path partial = myr_path_format("%s/", path);
    for (char *slash = strchr(partial.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (!myr_file_exists(partial.text) && mkdir(partial.text, mode) && errno != EEXIST)
            return MYR_FAIL(error, "%s: %s", partial.text, strerror(errno));
        *slash = '/';
    }
    struct stat status;
    return (!stat(path, &status) && S_ISDIR(status.st_mode)) || MYR_FAIL(error, "%s: not a folder", path);
}

bool myr_make_folders(const char *path, myr_error *error) {
    return make_folders(path, 0777, error);
}

bool myr_make_private_folders(const char *path, myr_error *error) {
    return make_folders(path, 0700, error);
}

int myr_folder_lock(const char *folder) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int ms = 0; ms < LOCK_WAIT_MS && flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ms++)
        myr_sleep_ms(1);
    return lock;
}

void myr_folder_unlock(int lock) {
    if (lock >= 0) close(lock);
}

bool myr_user_path_prepare(myr_user_folder folder, const char *relative, myr_path *path, myr_error *error) {
    *path = myr_user_path(folder, relative);
    myr_path parent = myr_path_folder(path->text);
    return myr_make_private_folders(parent.text, error);
}
