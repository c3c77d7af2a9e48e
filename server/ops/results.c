#include "server/ops/results.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/bytes.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/limits.h"

static int open_for_appending(const char *path, myr_error *error) {
    int descriptor = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    if (descriptor < 0) myr_error_set(error, "%s: %s", path, strerror(errno));
    return descriptor;
}

bool myr_results_check(const char *path, myr_error *error) {
    int descriptor = open_for_appending(path, error);
    return descriptor >= 0 && close(descriptor) == 0;
}

// `last` is the byte before it. A line that a crash or an editor left open must not swallow the new one.
static void write_line(myr_writer *text, char last, const json_t *line) {
    char *dumped = json_dumps(line, JSON_COMPACT);
    myr_write_format(text, "%s%s\n", last == '\n' ? "" : "\n", dumped);
    free(dumped);
}

static bool append(const char *path, const json_t *line, myr_error *error) {
    int descriptor = open_for_appending(path, error);
    if (descriptor < 0) return false;
    char last = 0;
    if (pread(descriptor, &last, 1, lseek(descriptor, 0, SEEK_END) - 1) != 1) last = '\n';
    myr_writer text = {0};
    write_line(&text, last, line);
    errno = ENOSPC; // which a short write does not set
    bool is_written = write(descriptor, text.data, text.size) == (ssize_t)text.size ||
                      MYR_FAIL(error, "%s: %s", path, strerror(errno));
    myr_writer_free(&text);
    close(descriptor);
    return is_written;
}

bool myr_results_append(const char *path, const json_t *line, myr_error *error) {
    int lock = myr_folder_lock(myr_path_folder(path).text);
    bool is_written = append(path, line, error);
    myr_folder_unlock(lock);
    return is_written;
}

// A name may have served another match before, whose file has been deleted since.
static bool is_about(const json_t *line, const char *match_file, int64_t started) {
    const char *file = json_string_value(json_object_get(line, "file"));
    const char *time = json_string_value(json_object_get(line, "time"));
    return file && time && strcmp(file, match_file) == 0 && strcmp(time, myr_format_utc(started).text) >= 0;
}

static bool replace(const char *path, json_t *line, const char *match_file, int64_t started,
                    myr_error *error) {
    myr_file file;
    if (!myr_file_read(path, MYR_MAX_RESULTS_BYTES, &file, error)) return append(path, line, error);
    myr_writer kept = {0};
    for (size_t at = 0, size = 0; at < file.size; at += size) {
        const char *end = memchr(file.data + at, '\n', file.size - at);
        size = end ? (size_t)(end - file.data) + 1 - at : file.size - at;
        json_t *earlier = json_loadb(file.data + at, size, 0, NULL);
        if (!is_about(earlier, match_file, started))
            myr_write_bytes(&kept, file.data + at, size);
        else if (!myr_json_get(line, "seed"))
            json_object_set(line, "seed", json_object_get(earlier, "seed"));
        json_decref(earlier);
    }
    bool has_dropped_any = kept.size < file.size;
    write_line(&kept, (char)(kept.size ? kept.data[kept.size - 1] : '\n'), line);
    bool is_written =
        has_dropped_any ? myr_file_write(path, kept.data, kept.size, error) : append(path, line, error);
    myr_writer_free(&kept);
    free(file.data);
    return is_written;
}

bool myr_results_replace(const char *path, json_t *line, const char *match_file, int64_t started,
                         myr_error *error) {
    int lock = myr_folder_lock(myr_path_folder(path).text);
    bool is_written = replace(path, line, match_file, started, error);
    myr_folder_unlock(lock);
    return is_written;
}
