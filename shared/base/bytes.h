// Little-endian byte streams. Both ends remember failure, so one check covers many calls.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "shared/base/error.h"

// A zeroed writer grows on the heap. One from myr_writer_over fails when its buffer is full.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
    bool borrowed, failed;
} myr_writer;

typedef struct {
    const uint8_t *data;
    size_t size, at;
    bool failed; // once set, every read gives zeros
} myr_reader;

myr_writer myr_writer_over(void *buffer, size_t capacity);
void myr_writer_free(myr_writer *writer);
// Appends `size` bytes for the caller to fill; NULL if they do not fit.
uint8_t *myr_write_space(myr_writer *writer, size_t size);
void myr_write_bytes(myr_writer *writer, const void *bytes, size_t size);
void myr_write_u8(myr_writer *writer, uint8_t value);
void myr_write_u16(myr_writer *writer, uint16_t value);
void myr_write_u32(myr_writer *writer, uint32_t value);
void myr_write_u64(myr_writer *writer, uint64_t value);
void myr_write_f32(myr_writer *writer, float value);
void myr_write_varint(myr_writer *writer, uint64_t value);
void myr_write_signed(myr_writer *writer, int64_t value);  // zigzag varint
void myr_write_text(myr_writer *writer, const char *text); // varint length, then the bytes
// Appends printed text, without a closing zero.
void myr_write_format(myr_writer *writer, const char *format, ...) MYR_PRINTF(2, 3);
// The same for long outputs, where printf would take most of the time: text as it is, and `scaled` over ten
// to the power of `decimals`, without trailing zeros.
void myr_write_plain(myr_writer *writer, const char *text);
void myr_write_decimal(myr_writer *writer, uint64_t scaled, int decimals);

myr_reader myr_reader_over(const void *data, size_t size);
size_t myr_reader_left(const myr_reader *reader);
// Borrows the next `size` bytes; NULL if there are fewer.
const uint8_t *myr_read_span(myr_reader *reader, size_t size);
void myr_read_bytes(myr_reader *reader, void *bytes, size_t size);
uint8_t myr_read_u8(myr_reader *reader);
uint16_t myr_read_u16(myr_reader *reader);
uint32_t myr_read_u32(myr_reader *reader);
uint64_t myr_read_u64(myr_reader *reader);
float myr_read_f32(myr_reader *reader); // fails on NaN and infinity
uint64_t myr_read_varint(myr_reader *reader);
uint32_t myr_read_below(myr_reader *reader, uint32_t bound); // a varint; fails unless it is under `bound`
int64_t myr_read_signed(myr_reader *reader);
void myr_read_text(myr_reader *reader, char *text, size_t capacity); // fails if too long or holding a zero
