// Runs a fuzz target on the files that it is given, and on its seeds: whole, cut and damaged.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/seeds.h"

enum { VARIANTS = 16 };

// A copy of the exact size lets a sanitizer see reads past the end.
static void try_copy(const uint8_t *data, size_t size, size_t flipped_at, uint8_t flipped_bits) {
    uint8_t *copy = myr_alloc(size, 1);
    if (size) {
        memcpy(copy, data, size);
        copy[flipped_at] ^= flipped_bits;
    }
    LLVMFuzzerTestOneInput(copy, size);
    free(copy);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) myr_fuzz_seed_file(argv[i]);
    const myr_writer *seeds;
    size_t count = myr_fuzz_gather_seeds(&seeds);
    myr_rng rng = {1};
    for (const myr_writer *seed = seeds; seed < seeds + count; seed++) {
        try_copy(seed->data, seed->size, 0, 0);
        for (int variant = 0; variant < VARIANTS; variant++) {
            size_t at = myr_rng_below(&rng, (uint32_t)seed->size);
            try_copy(seed->data, at, 0, 0);
            try_copy(seed->data, seed->size, at, (uint8_t)(1U << myr_rng_below(&rng, 8)));
        }
    }
    printf("%zu seeds, %zu inputs\n", count, count * (1 + 2 * VARIANTS));
    return 0;
}
