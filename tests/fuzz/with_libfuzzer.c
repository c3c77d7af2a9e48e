// Puts a target's seeds into the corpus folder that MYRIAD_FUZZ_SEEDS names, before libFuzzer reads it.
#include <stdlib.h>

#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/paths.h"
#include "tests/fuzz/seeds.h"

int LLVMFuzzerInitialize(const int *argc, char **const *argv);

int LLVMFuzzerInitialize(const int *argc, char **const *argv) {
    (void)argc, (void)argv;
    const myr_writer *seeds;
    size_t count = myr_fuzz_gather_seeds(&seeds);
    const char *corpus = getenv("MYRIAD_FUZZ_SEEDS");
    for (size_t i = 0; corpus && i < count; i++) {
        myr_path path = myr_path_format("%s/seed-%zu", corpus, i);
        myr_error error;
        if (!myr_file_write(path.text, seeds[i].data, seeds[i].size, &error))
            exit(myr_give_up(MYR_EXIT_FAILED, &error));
    }
    return 0;
}
