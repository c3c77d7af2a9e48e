#include "shared/matchfile/appender.h"

#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/matchfile/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail_with_errno(const myr_appender *appender, myr_error *error) {
    return MYR_FAIL(error, "%s: %s", appender->path, strerror(errno));
}

// This kind of lock belongs to the open file, and can be tested for without being taken.
static struct flock whole_file_lock(void) {
    return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET};
}

bool myr_matchfile_is_in_use(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    struct flock lock = whole_file_lock();
    bool locked = fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(descriptor);
    return locked;
}

static bool open_locked(myr_appender *appender, const char *path, int flags, myr_error *error) {
    *appender = (myr_appender){.path = myr_copy_text(path)};
    appender->descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (appender->descriptor < 0 && errno == EEXIST)
        return MYR_FAIL(error, "%s: the file exists, and a recording never overwrites one", path);
    if (appender->descriptor < 0) return fail_with_errno(appender, error);
    struct flock lock = whole_file_lock();
    // Any other failure is a file system without locks, which is no reason not to record.
    if (fcntl(appender->descriptor, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES))
        return MYR_FAIL(error, "%s: another server is writing it", path);
    return true;
}

static bool write_pending(myr_appender *appender, myr_error *error) {
    const myr_writer *bytes = &appender->bytes;
    for (size_t done = 0; done < bytes->size;) {
        ssize_t written = pwrite(appender->descriptor, bytes->data + done, bytes->size - done,
                                 (off_t)(appender->end.offset + done));
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) {
            fail_with_errno(appender, error);
            if (ftruncate(appender->descriptor, (off_t)appender->end.offset) != 0)
                fail_with_errno(appender, error);
            return false;
        }
        done += (size_t)written;
    }
    appender->end.offset += bytes->size;
    return true;
}

bool myr_appender_create(myr_appender *appender, const char *path, myr_parts *head, myr_error *error) {
    if (open_locked(appender, path, O_CREAT | O_EXCL, error)) {
        if (sodium_init() >= 0) appender->end.salt = randombytes_random();
        myr_preamble_write(appender->end.salt, &appender->bytes);
        myr_record_write((myr_record_header){.type = MYR_HEAD_RECORD}, head,
                         (myr_record_place){appender->end.salt, MYR_PREAMBLE_BYTES}, &appender->bytes);
        if (write_pending(appender, error)) return true;
        unlink(path);
    }
    myr_appender_close(appender);
    return false;
}

static bool find_end(myr_appender *appender, myr_matchfile *file, myr_error *error) {
    if (!myr_matchfile_holds_a_match(file, error)) return false;
    appender->last_tick = file->last_tick;
    appender->last_checkpoint = file->checkpoints[file->checkpoint_count - 1].offset;
    appender->end = (myr_record_place){file->salt, file->sound_size};
    // Damage stays where it is: someone may yet want to mend it.
    while (myr_matchfile_read(file, &appender->end.offset, 0, error) != MYR_RECORD_NONE) continue;
    return ftruncate(appender->descriptor, (off_t)appender->end.offset) == 0 ||
           fail_with_errno(appender, error);
}

bool myr_appender_reopen(myr_appender *appender, const char *path, myr_error *error) {
    myr_matchfile *file = open_locked(appender, path, 0, error) ? myr_matchfile_open(path, error) : NULL;
    bool opened = file && find_end(appender, file, error);
    myr_matchfile_close(file);
    if (!opened) myr_appender_close(appender);
    return opened;
}

bool myr_appender_add(myr_appender *appender, myr_record_header header, myr_parts *parts, myr_error *error) {
    uint64_t offset = appender->end.offset;
    header.checkpoint = appender->last_checkpoint;
    appender->bytes.size = 0;
    myr_record_write(header, parts, appender->end, &appender->bytes);
    bool written = write_pending(appender, error);
    if (appender->bytes.capacity >= MYR_LARGE_RECORD_BYTES) {
        myr_writer_free(&appender->bytes);
        myr_parts_free(parts);
    }
    if (!written) return false;
    if (header.type == MYR_CHECKPOINT_RECORD) appender->last_checkpoint = offset;
    appender->last_tick = header.tick;
    return true;
}

// A new file's name is in its folder, and could be lost with the power though its content is safe.
static void sync_name(myr_appender *appender) {
    int folder = open(myr_path_folder(appender->path).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    appender->has_synced_name = folder >= 0 && fsync(folder) == 0;
    if (folder >= 0) close(folder);
}

bool myr_appender_sync(myr_appender *appender, myr_error *error) {
    if (!appender->has_synced_name) sync_name(appender);
    return fdatasync(appender->descriptor) == 0 || fail_with_errno(appender, error);
}

void myr_appender_close(myr_appender *appender) {
    if (appender->descriptor >= 0) close(appender->descriptor);
    myr_writer_free(&appender->bytes);
    free(appender->path);
    *appender = (myr_appender){.descriptor = -1};
}
