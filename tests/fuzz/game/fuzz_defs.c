// A definitions file. Whatever is accepted must also pass the checks of those who receive it.
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/defs/defs.h"

static myr_defs *shipped;

void myr_fuzz_make_seeds(void) {
    myr_error error;
    shipped = myr_defs_load(NULL, &error);
    MYR_ASSERT(shipped);
    myr_fuzz_seed_file(myr_data_path("units.json").text);
    myr_fuzz_seed_text(
        "{\"units\": {\"a\": {\"like\": \"b\", \"made_by\": [\"factory\"], \"speed\": 0},"
        " \"b\": {\"like\": \"heavy\", \"splash\": 5e2, \"turrets\": [{}, {}, {\"arcs\": true}]}}}");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_error error;
    myr_defs *defs = MYR_NEW(myr_defs);
    *defs = *shipped;
    if (myr_defs_add(defs, (const char *)data, size, &error)) {
        myr_writer writer = {0};
        myr_defs_write(defs, &writer);
        myr_reader reader = myr_reader_over(writer.data, writer.size);
        myr_defs *received = myr_defs_read(&reader, &error);
        MYR_ASSERT(received && received->count == defs->count);
        free(received);
        myr_writer_free(&writer);
    }
    free(defs);
    return 0;
}
