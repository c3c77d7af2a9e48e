#include "shared/base/random.h"
#include "shared/stream/coder.h"

#include <criterion/criterion.h>
#include <string.h>

static myr_model written, learnt;
static myr_undo_step undo[MYR_CODER_UNDO_STEPS];

// Codes one value that the dice choose. Returns whether it came back unchanged.
static bool code_any(myr_coder *coder, myr_rng *rng) {
    uint32_t way = myr_rng_below(rng, 4), context = myr_rng_below(rng, 4) * 40,
             bits = 1 + myr_rng_below(rng, 32);
    uint32_t value = (myr_rng_below(rng, 8) ? myr_rng_below(rng, UINT32_MAX) : UINT32_MAX) >> (32 - bits);
    uint32_t given = coder->decoding ? 0 : value;
    int32_t sign = value % 2 ? -1 : 1;
    switch (way) {
    case 0: return myr_code_flag(coder, context, given > 3) == (value > 3);
    case 1: return myr_code_number(coder, context, given) == value;
    case 2:
        return myr_code_signed(coder, context, sign * (int32_t)(given / 2)) == sign * (int32_t)(value / 2);
    default: return myr_code_bits(coder, given, bits) == value;
    }
}

Test(coder, reads_back_what_was_written_but_not_what_was_taken_back) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        uint8_t bytes[4096];
        myr_rng rng = {seed}, noise = {~seed};
        uint32_t count = (uint32_t)seed % 300;
        myr_coder coder = myr_encoder(&written, bytes, sizeof bytes, undo);
        for (uint32_t i = 0; i < count; i++) {
            myr_coder mark = myr_coder_mark(&coder);
            code_any(&coder, &noise);
            myr_coder_rewind(&coder, &mark);
            code_any(&coder, &rng);
        }
        size_t size = myr_coder_finish(&coder);
        bool same = !coder.failed;
        coder = myr_decoder(&learnt, bytes, size);
        rng.state = seed;
        for (uint32_t i = 0; i < count; i++) same &= code_any(&coder, &rng);
        cr_assert(same && !coder.failed && memcmp(&written, &learnt, sizeof learnt) == 0, "seed %d",
                  (int)seed);
    }
}

Test(coder, a_lopsided_flag_costs_about_its_entropy) {
    uint8_t bytes[4096];
    myr_rng rng = {1};
    myr_coder coder = myr_encoder(&written, bytes, sizeof bytes, undo);
    for (int i = 0; i < 8000; i++) myr_code_flag(&coder, 0, myr_rng_below(&rng, 10) == 0);
    cr_expect_float_eq(myr_coder_bytes(&coder), 469, 35); // 0.469 bits each
}

Test(coder, fails_when_room_or_input_runs_out) {
    uint8_t bytes[4] = {0};
    myr_coder coder = myr_encoder(&written, bytes, sizeof bytes, undo);
    for (int i = 0; i < 3; i++) myr_code_bits(&coder, 0x12345678, 32);
    cr_expect(coder.failed);
    coder = myr_decoder(&learnt, bytes, sizeof bytes);
    for (int i = 0; i < 3; i++) myr_code_bits(&coder, 0, 32);
    cr_expect(coder.failed);
}
