#include "server/ops/bans.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_error error;
    myr_bans *bans = myr_bans_load(myr_fuzz_file("bans.json", data, size), &error);
    const myr_ban *list = NULL;
    for (uint32_t i = 0, count = bans ? myr_bans_list(bans, &list) : 0; i < count; i++)
        MYR_ASSERT(myr_bans_has(bans, list[i].address));
    myr_bans_destroy(bans);
    return 0;
}

void myr_fuzz_make_seeds(void) {
    myr_error error;
    const char *path = myr_fuzz_file("bans.json", "{}", 2);
    myr_bans *bans = myr_bans_load(path, &error);
    for (uint32_t address = 1; address < 4; address++) {
        myr_bans_add(bans, (myr_ban){.address = myr_address_from_ipv4(address), .name = "Zo\xc3\xab"},
                     &error);
        myr_fuzz_seed_file(path);
    }
    myr_bans_destroy(bans);
}
