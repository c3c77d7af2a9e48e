#include "server/loop/server.h"
#include "shared/base/cli.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_server_config config = {0};
    myr_cli flags = {0};
    myr_server_add_match_flags(&flags, &config);
    myr_error error = {0};
    if (myr_cli_apply_settings(&flags, "etc/server.json", (const char *)data, size, &error))
        MYR_ASSERT(config.threads <= MYR_MAX_THREADS);
    else
        MYR_ASSERT(error.text[0]);
    myr_cli_free(&flags);
    return 0;
}

void myr_fuzz_make_seeds(void) {
    myr_fuzz_seed_text("{\"version\": 1, \"scenario\": \"brawl\", \"units\": 1e3, \"seed\": 7, \"bots\": 2}");
    myr_fuzz_seed_text(
        "\xef\xbb\xbf{\"Threads\": 2,\r\n\"simd\": \"off\", \"dump\": \"a.jsonl\", \"dump_every\": 30}");
}
