#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/file.h"

static myr_path folder;
static pid_t maker;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    if (getpid() == maker) nftw(folder.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *myr_scratch(void) {
    if (maker) return folder.text;
    const char *temporary = getenv("TMPDIR");
    folder = myr_path_format("%s/myriad-test-XXXXXX", temporary && temporary[0] == '/' ? temporary : "/tmp");
    cr_assert(mkdtemp(folder.text) && !chdir(folder.text), "cannot make %s", folder.text);
    maker = getpid();
    atexit(remove_folder);
    setenv("XDG_CONFIG_HOME", folder.text, 1);
    setenv("XDG_DATA_HOME", folder.text, 1);
    setenv("XDG_STATE_HOME", folder.text, 1);
    return folder.text;
}

myr_path myr_scratch_path(const char *name) {
    return myr_path_format("%s/%s", myr_scratch(), name);
}

myr_path myr_scratch_write_bytes(const char *name, const void *data, size_t size) {
    myr_path path = myr_scratch_path(name), parent = myr_path_folder(path.text);
    myr_error error;
    cr_assert(myr_make_folders(parent.text, &error), "%s", error.text);
    FILE *file = fopen(path.text, "wb");
    cr_assert(file && (!size || fwrite(data, size, 1, file)) && !fclose(file), "cannot write %s", path.text);
    return path;
}

myr_path myr_scratch_write(const char *name, const char *text) {
    return myr_scratch_write_bytes(name, text, strlen(text));
}

char *myr_scratch_read(const char *path) {
    myr_scratch();
    myr_file file;
    myr_error error;
    cr_assert(myr_file_read(path, SIZE_MAX, &file, &error), "%s", error.text);
    return file.data;
}
