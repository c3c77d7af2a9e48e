#include "client/session/seat_file.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_seat_record record;
    if (myr_seat_record_parse((const char *)data, size, &record))
        MYR_ASSERT(record.address[0] && memmem(data, size, record.address, strlen(record.address)));
    return 0;
}

void myr_fuzz_make_seeds(void) {
    myr_fuzz_seed_file(MYR_SOURCE_DIR "/tests/e2e/net/samples/version-1.seat");
}
