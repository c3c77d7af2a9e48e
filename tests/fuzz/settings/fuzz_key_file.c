#include "shared/net/key_file.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t key[MYR_KEY_BYTES];
    myr_error error;
    if (!myr_key_file_read(myr_fuzz_file("server.key", data, size), key, &error)) return 0;
    // A key is never made up from fewer digits than it has.
    char digits[MYR_KEY_TEXT_BYTES];
    myr_hex_write(digits, key, sizeof key);
    bool is_in_file = false;
    for (size_t at = 0; at + strlen(digits) <= size; at++)
        is_in_file |= !strncasecmp((const char *)data + at, digits, strlen(digits));
    MYR_ASSERT(is_in_file);
    return 0;
}

void myr_fuzz_make_seeds(void) {
    myr_fuzz_seed_file(MYR_SOURCE_DIR "/tests/shared/net/samples/version-1.key");
}
