#include "shared/base/random.h"
#include "shared/base/sort.h"

#include <criterion/criterion.h>

Test(sort, is_ascending_and_stable) {
    enum { MOST = 600 };
    myr_rng rng = {2};
    for (int round = 0; round < 200; round++) {
        uint64_t keys[MOST], spare[MOST], sum = 0;
        uint32_t count = myr_rng_below(&rng, MOST), spread = UINT32_MAX >> myr_rng_below(&rng, 32);
        for (uint32_t i = 0; i < count; i++) sum += keys[i] = (uint64_t)myr_rng_below(&rng, spread) << 32 | i;
        myr_sort_keys_by_high_half(keys, spare, count);
        bool ascending = true;
        for (uint32_t i = 0; i < count; i++) {
            ascending &= !i || keys[i - 1] < keys[i];
            sum -= keys[i];
        }
        cr_assert(ascending && !sum, "round %d", round);
    }
}
