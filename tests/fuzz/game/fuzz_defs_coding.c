// Definitions as a server sends them and a match file keeps them.
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#include "shared/defs/defs.h"

void myr_fuzz_make_seeds(void) {
    myr_error error;
    myr_defs *defs = myr_defs_load(NULL, &error);
    MYR_ASSERT(defs);
    myr_writer writer = {0};
    myr_defs_write(defs, &writer);
    myr_fuzz_seed(writer.data, writer.size);
    myr_writer_free(&writer);
    free(defs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_error error;
    myr_reader reader = myr_reader_over(data, size);
    myr_defs *defs = myr_defs_read(&reader, &error);
    for (uint32_t i = 0; defs && i < defs->count; i++)
        MYR_ASSERT(myr_defs_find(defs, defs->kinds[i].name) == (int)i);
    free(defs);
    return 0;
}
