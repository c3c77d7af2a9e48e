// A folder for one test's files. Criterion gives each test a process of its own, and so a folder of its own.
#pragma once

#include <stddef.h>

#include "shared/base/paths.h"

// The first call makes the folder, enters it and points the XDG variables at it. It goes when the test ends.
// The functions below, and myr_process_start, call this.
const char *myr_scratch(void);
myr_path myr_scratch_path(const char *name);
// Both return the file's full path, and make the folders that lead to it.
myr_path myr_scratch_write(const char *name, const char *text);
myr_path myr_scratch_write_bytes(const char *name, const void *data, size_t size);
// A file's content, for the caller to free.
char *myr_scratch_read(const char *path);
