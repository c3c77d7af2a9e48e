#include "shared/base/bytes.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "shared/base/random.h"

static uint64_t sample(uint64_t i) {
    static const uint64_t edges[] = {0, 127, 128, UINT32_MAX, INT64_MAX, (uint64_t)INT64_MIN, UINT64_MAX};
    return i < MYR_COUNT_OF(edges) ? edges[i] : myr_mix(i) >> i % 64;
}

Test(bytes, numbers_round_trip) {
    myr_writer writer = {0};
    for (uint64_t i = 0; i < 2000; i++) {
        myr_write_varint(&writer, sample(i));
        myr_write_signed(&writer, (int64_t)sample(i));
        myr_write_u16(&writer, (uint16_t)sample(i));
        myr_write_u64(&writer, sample(i));
    }
    myr_reader reader = myr_reader_over(writer.data, writer.size);
    for (uint64_t i = 0; i < 2000; i++) {
        cr_assert_eq(myr_read_varint(&reader), sample(i));
        cr_assert_eq(myr_read_signed(&reader), (int64_t)sample(i));
        cr_assert_eq(myr_read_u16(&reader), (uint16_t)sample(i));
        cr_assert_eq(myr_read_u64(&reader), sample(i));
    }
    cr_assert(!reader.failed && !myr_reader_left(&reader));
    myr_writer_free(&writer);
}

Test(bytes, the_coding_is_fixed) {
    uint8_t buffer[32];
    myr_writer writer = myr_writer_over(buffer, sizeof buffer);
    myr_write_u32(&writer, 0x04030201);
    myr_write_varint(&writer, 300);
    myr_write_signed(&writer, -2);
    myr_write_text(&writer, "hi");
    myr_write_format(&writer, "%d!", 7);
    cr_assert_eq(writer.size, 12);
    cr_assert_arr_eq(buffer, "\1\2\3\4\xac\2\3\2hi7!", 12);
}

Test(bytes, failure_is_remembered) {
    uint8_t buffer[3] = {0};
    myr_writer writer = myr_writer_over(buffer, sizeof buffer);
    myr_write_u32(&writer, 1);
    myr_write_u8(&writer, 1);
    cr_assert(writer.failed && writer.size == 0);

    myr_reader reader = myr_reader_over("\1\2\3", 3);
    cr_assert_eq(myr_read_u32(&reader), 0);
    cr_assert_eq(myr_read_u8(&reader), 0);
    cr_assert(reader.failed);
}

Test(bytes, impossible_values_fail) {
    myr_reader reader = myr_reader_over("\xff\xff\xff\xff\xff\xff\xff\xff\xff\2", 10);
    cr_assert(!myr_read_varint(&reader) && reader.failed, "65 bits");
    reader = myr_reader_over("\5", 1);
    cr_assert(!myr_read_below(&reader, 5) && reader.failed);
    float infinite = INFINITY;
    reader = myr_reader_over(&infinite, sizeof infinite);
    cr_assert(myr_read_f32(&reader) == 0 && reader.failed);

    char text[4];
    reader = myr_reader_over("\4four", 5);
    myr_read_text(&reader, text, sizeof text);
    cr_assert(reader.failed && !*text, "no room for the closing zero");
    reader = myr_reader_over("\2a\0", 3);
    myr_read_text(&reader, text, sizeof text);
    cr_assert(reader.failed && !*text);
}
