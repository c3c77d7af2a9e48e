// Whole files. Every error begins with the path.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "shared/base/error.h"
#include "shared/base/paths.h"

// Heap bytes with a zero after the last. Release with free(data).
typedef struct {
    char *data;
    size_t size;
} myr_file;

bool myr_file_read(const char *path, size_t max_bytes, myr_file *file, myr_error *error);
// Reads, then applies myr_text_normalise.
bool myr_file_read_text(const char *path, size_t max_bytes, myr_file *file, myr_error *error);

// A password: `given` if that is not NULL, else the first line of the file if `path` is not NULL, else the
// environment variable, else "".
bool myr_read_secret(const char *given, const char *path, const char *variable, char *secret, size_t capacity,
                     myr_error *error);

// Both replace the file in one step: a crash leaves the old content or the new. The folder must exist.
bool myr_file_write(const char *path, const void *data, size_t size, myr_error *error);
bool myr_file_write_private(const char *path, const void *data, size_t size, myr_error *error); // mode 0600

bool myr_file_exists(const char *path);
bool myr_make_folders(const char *path, myr_error *error); // like mkdir -p
// The same with mode 0700, as the XDG specification asks of a user's folders.
bool myr_make_private_folders(const char *path, myr_error *error);

// Keeps other programs that lock the folder waiting, for reading, changing and writing a file that they
// share. It goes on without the lock after two seconds, and where the folder has none; unlock it in any case.
int myr_folder_lock(const char *folder);
void myr_folder_unlock(int lock);

// myr_user_path, with the folders that lead to it created.
bool myr_user_path_prepare(myr_user_folder folder, const char *relative, myr_path *path, myr_error *error);
