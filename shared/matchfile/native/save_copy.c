#include "shared/matchfile/match_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

// Only as far as the file reaches now, since its match may be running.
static bool copy_bytes(int from, int to) {
    struct stat status;
    if (fstat(from, &status) != 0) return false;
    for (off_t at = 0; at < status.st_size;)
        if (sendfile(to, from, &at, (size_t)(status.st_size - at)) <= 0) return false;
    return fsync(to) == 0;
}

bool myr_match_file_copy_to_save(const char *match_path, const char *save_path, myr_error *error) {
    myr_path partial = myr_path_format("%s.partial", save_path);
    unlink(partial.text);
    int from = open(match_path, O_RDONLY | O_CLOEXEC);
    int to = from < 0
                 ? -1
                 : open(partial.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IRGRP | S_IROTH);
    bool is_copied = (to >= 0 && copy_bytes(from, to) && rename(partial.text, save_path) == 0) ||
                     MYR_FAIL(error, "%s: %s", save_path, strerror(errno));
    if (from >= 0) close(from);
    if (to >= 0) close(to);
    if (!is_copied) unlink(partial.text);
    return is_copied;
}
