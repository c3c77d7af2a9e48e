#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "tests/fuzz/seeds.h"

static myr_writer *gathered;
static size_t gathered_count;
static myr_path folder, last_file;

void myr_fuzz_seed(const void *data, size_t size) {
    gathered = myr_resize(gathered, gathered_count + 1, sizeof *gathered);
    gathered[gathered_count] = (myr_writer){0};
    myr_write_bytes(&gathered[gathered_count++], data, size);
}

void myr_fuzz_seed_text(const char *text) {
    myr_fuzz_seed(text, strlen(text));
}

void myr_fuzz_seed_file(const char *path) {
    myr_file file;
    myr_error error;
    if (!myr_file_read(path, SIZE_MAX, &file, &error)) exit(myr_give_up(MYR_EXIT_FAILED, &error));
    myr_fuzz_seed(file.data, file.size);
    free(file.data);
}

size_t myr_fuzz_gather_seeds(const myr_writer **seeds) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    myr_fuzz_make_seeds();
    MYR_ASSERT(gathered_count > 0);
    *seeds = gathered;
    return gathered_count;
}

static void remove_folder(void) {
    unlink(last_file.text);
    rmdir(folder.text);
}

const char *myr_fuzz_file(const char *name, const void *data, size_t size) {
    if (!folder.text[0]) {
        folder = myr_path_format("/tmp/myriad-fuzz-XXXXXX");
        MYR_ASSERT(mkdtemp(folder.text));
        atexit(remove_folder);
    }
    unlink(last_file.text);
    last_file = myr_path_format("%s/%s", folder.text, name);
    FILE *file = fopen(last_file.text, "wb");
    MYR_ASSERT(file && (!size || fwrite(data, size, 1, file)) && !fclose(file));
    return last_file.text;
}
