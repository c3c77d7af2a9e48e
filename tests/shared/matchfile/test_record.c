#include "shared/base/limits.h"
#include "shared/base/random.h"
#include "shared/matchfile/record.h"

#include <criterion/criterion.h>

static const myr_record_place place = {.salt = 7, .offset = 1000};
static myr_parts written, read_back;
static myr_writer bytes;

static void release(void) {
    myr_parts_free(&written);
    myr_parts_free(&read_back);
    myr_writer_free(&bytes);
}

TestSuite(record, .fini = release);

static myr_reader payload(void) {
    return myr_reader_over(bytes.data + MYR_RECORD_HEADER_BYTES, bytes.size - MYR_RECORD_HEADER_BYTES);
}

Test(record, random_parts_round_trip) {
    myr_rng rng = {1};
    for (int round = 0; round < 50; round++) {
        myr_parts_clear(&written);
        for (int part = 0; part < MYR_PART_COUNT; part++) {
            uint32_t size = myr_rng_below(&rng, 1U << myr_rng_below(&rng, 13));
            uint32_t symbols = 1U << myr_rng_below(&rng, 9);
            while (size--) myr_write_u8(&written.of[part], (uint8_t)myr_rng_below(&rng, symbols));
        }
        bytes.size = 0;
        myr_record_header header = {.type = MYR_BLOCK_RECORD, .from_tick = 30, .tick = 45, .checkpoint = 16};
        myr_record_write(header, &written, place, &bytes);

        cr_assert(myr_record_header_read(&header, bytes.data, place));
        cr_assert(header.tick == 45 && header.checkpoint == 16 && header.size == payload().size);
        cr_assert(myr_record_payload_is_sound(&header, payload().data));
        cr_assert(myr_parts_unpack(&read_back, payload(), MYR_ALL_PARTS));
        for (int part = 0; part < MYR_PART_COUNT; part++) {
            cr_assert_eq(read_back.of[part].size, written.of[part].size);
            if (written.of[part].size)
                cr_assert_arr_eq(read_back.of[part].data, written.of[part].data, written.of[part].size);
        }
    }
}

Test(record, a_header_is_sound_only_in_its_own_place_and_file) {
    myr_record_header header = {.type = MYR_END_RECORD};
    myr_record_write(header, &written, place, &bytes);
    cr_assert(myr_record_header_read(&header, bytes.data, place));
    cr_assert_not(
        myr_record_header_read(&header, bytes.data, (myr_record_place){place.salt + 1, place.offset}));
    cr_assert_not(
        myr_record_header_read(&header, bytes.data, (myr_record_place){place.salt, place.offset + 1}));
}

Test(record, a_link_that_does_not_lead_back_is_refused) {
    myr_record_header header = {.type = MYR_END_RECORD, .checkpoint = place.offset};
    myr_record_write(header, &written, place, &bytes);
    cr_assert_not(myr_record_header_read(&header, bytes.data, place));
}

static bool unpacks_unwanted(uint8_t tag, uint32_t size, uint32_t stored_size) {
    bytes.size = 0;
    myr_write_u8(&bytes, tag);
    myr_write_u32(&bytes, size);
    myr_write_u32(&bytes, stored_size);
    while (stored_size--) myr_write_u8(&bytes, 0);
    return myr_parts_unpack(&read_back, myr_reader_over(bytes.data, bytes.size),
                            ~MYR_PART_BIT(MYR_PART_STATE));
}

Test(record, parts_of_later_releases_are_skipped) {
    cr_assert(unpacks_unwanted(200, 10, 10));
}

Test(record, sizes_past_the_limits_are_refused) {
    cr_assert(unpacks_unwanted(MYR_PART_STATE, 10 * MYR_MAX_RECORD_PACKING, 10));
    cr_assert_not(unpacks_unwanted(MYR_PART_STATE, 10 * MYR_MAX_RECORD_PACKING + 1, 10));
    cr_assert(unpacks_unwanted(MYR_PART_STATE, MYR_MAX_RECORD_BYTES, 30000));
    cr_assert_not(unpacks_unwanted(MYR_PART_STATE, MYR_MAX_RECORD_BYTES + 1, 30000));
}

// Noise comes first or last, so that the part can give back its memory late, early or never.
Test(record, a_large_part_round_trips_however_well_it_packs) {
    const size_t size = MYR_LARGE_RECORD_BYTES + 12345, quiet = 3 << 20;
    const size_t quiet_from[] = {0, size - quiet, size};
    myr_writer original = {0};
    for (size_t i = 0; i < MYR_COUNT_OF(quiet_from); i++) {
        myr_rng rng = {i};
        original.size = bytes.size = 0;
        while (original.size < size)
            myr_write_u32(&original,
                          original.size - quiet_from[i] < quiet ? 0 : myr_rng_below(&rng, UINT32_MAX));
        myr_parts_clear(&written);
        myr_write_bytes(&written.of[MYR_PART_STATE], original.data, original.size);
        myr_record_write((myr_record_header){.type = MYR_CHECKPOINT_RECORD}, &written, place, &bytes);
        cr_assert_eq(bytes.size < size, quiet_from[i] < size);
        cr_assert(myr_parts_unpack(&read_back, payload(), MYR_ALL_PARTS));
        cr_assert_eq(read_back.of[MYR_PART_STATE].size, original.size);
        cr_assert_eq(memcmp(read_back.of[MYR_PART_STATE].data, original.data, original.size), 0);
    }
    myr_writer_free(&original);
}

// The bits that the part takes for each of its bytes, of which so many in 1,024 are 1 or 2 and the rest 0.
static double bits_a_byte(uint32_t others, size_t quiet_from, size_t quiet_to) {
    const size_t size = 200000;
    myr_rng rng = {5};
    myr_parts_clear(&written);
    for (size_t i = 0; i < size; i++) {
        bool is_other = myr_rng_below(&rng, 1024) < others && (i < quiet_from || i >= quiet_to);
        myr_write_u8(&written.of[MYR_PART_GUNS], (uint8_t)(is_other ? 1 + myr_rng_below(&rng, 2) : 0));
    }
    bytes.size = 0;
    myr_record_write((myr_record_header){.type = MYR_BLOCK_RECORD}, &written, place, &bytes);
    cr_assert(myr_parts_unpack(&read_back, payload(), MYR_ALL_PARTS));
    cr_assert_arr_eq(read_back.of[MYR_PART_GUNS].data, written.of[MYR_PART_GUNS].data, size);
    return 8.0 * (double)bytes.size / (double)size;
}

Test(record, noise_packs_to_its_huffman_code_and_runs_to_far_less) {
    cr_expect_lt(bits_a_byte(512, 0, 0), 1.52);
    cr_expect_lt(bits_a_byte(4, 0, 0), 0.2);
    cr_expect_lt(bits_a_byte(4, 50000, 150000), 0.1);
}
