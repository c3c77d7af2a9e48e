#include "shared/base/bytes.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie in memory");

enum { FIRST_CAPACITY = 256, LONGEST_VARINT = 10 };

myr_writer myr_writer_over(void *buffer, size_t capacity) {
    return (myr_writer){.data = buffer, .capacity = capacity, .borrowed = true};
}

void myr_writer_free(myr_writer *writer) {
    if (!writer->borrowed) free(writer->data);
    *writer = (myr_writer){0};
}

static bool grow(myr_writer *writer, size_t more) {
    if (writer->borrowed || more > SIZE_MAX / 4 - writer->size) return false;
    size_t capacity = writer->capacity ? writer->capacity : FIRST_CAPACITY;
    while (capacity < writer->size + more) capacity *= 2;
    writer->data = myr_resize(writer->data, capacity, 1);
    writer->capacity = capacity;
    return true;
}

uint8_t *myr_write_space(myr_writer *writer, size_t size) {
    if (writer->failed) return NULL;
    bool fits = writer->data && size <= writer->capacity - writer->size;
    if (!fits && !grow(writer, size)) {
        writer->failed = true;
        return NULL;
    }
    writer->size += size;
    return writer->data + writer->size - size;
}

void myr_write_bytes(myr_writer *writer, const void *bytes, size_t size) {
    if (!size) return;
    uint8_t *space = myr_write_space(writer, size);
    if (space) memcpy(space, bytes, size);
}

void myr_write_u8(myr_writer *writer, uint8_t value) {
    myr_write_bytes(writer, &value, sizeof value);
}

void myr_write_u16(myr_writer *writer, uint16_t value) {
    myr_write_bytes(writer, &value, sizeof value);
}

void myr_write_u32(myr_writer *writer, uint32_t value) {
    myr_write_bytes(writer, &value, sizeof value);
}

void myr_write_u64(myr_writer *writer, uint64_t value) {
    myr_write_bytes(writer, &value, sizeof value);
}

void myr_write_f32(myr_writer *writer, float value) {
    myr_write_bytes(writer, &value, sizeof value);
}

void myr_write_varint(myr_writer *writer, uint64_t value) {
    uint8_t bytes[LONGEST_VARINT];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    myr_write_bytes(writer, bytes, size);
}

void myr_write_signed(myr_writer *writer, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    myr_write_varint(writer, value < 0 ? ~doubled : doubled);
}

void myr_write_text(myr_writer *writer, const char *text) {
    size_t size = strlen(text);
    myr_write_varint(writer, size);
    myr_write_bytes(writer, text, size);
}

void myr_write_format(myr_writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t with_zero = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *space = (char *)myr_write_space(writer, with_zero);
    if (!space) return;
    va_start(arguments, format);
    vsnprintf(space, with_zero, format, arguments);
    va_end(arguments);
    writer->size--;
}

void myr_write_plain(myr_writer *writer, const char *text) {
    myr_write_bytes(writer, text, strlen(text));
}

void myr_write_decimal(myr_writer *writer, uint64_t scaled, int decimals) {
    char digits[24];
    char *end = digits + sizeof digits, *at = end;
    for (; decimals > 0 && scaled % 10 == 0; decimals--) scaled /= 10;
    for (int place = 0; scaled || place <= decimals; place++, scaled /= 10) {
        if (place && place == decimals) *--at = '.';
        *--at = (char)('0' + scaled % 10);
    }
    myr_write_bytes(writer, at, (size_t)(end - at));
}

myr_reader myr_reader_over(const void *data, size_t size) {
    return (myr_reader){.data = data ? data : "", .size = size};
}

size_t myr_reader_left(const myr_reader *reader) {
    return reader->failed ? 0 : reader->size - reader->at;
}

static uint32_t fail(myr_reader *reader) {
    reader->failed = true;
    return 0;
}

const uint8_t *myr_read_span(myr_reader *reader, size_t size) {
    if (size > reader->size - reader->at) fail(reader);
    if (reader->failed) return NULL;
    reader->at += size;
    return reader->data + reader->at - size;
}

void myr_read_bytes(myr_reader *reader, void *bytes, size_t size) {
    if (!size) return;
    const uint8_t *span = myr_read_span(reader, size);
    if (span)
        memcpy(bytes, span, size);
    else
        memset(bytes, 0, size);
}

uint8_t myr_read_u8(myr_reader *reader) {
    const uint8_t *byte = myr_read_span(reader, 1);
    return byte ? *byte : 0;
}

uint16_t myr_read_u16(myr_reader *reader) {
    uint16_t value;
    myr_read_bytes(reader, &value, sizeof value);
    return value;
}

uint32_t myr_read_u32(myr_reader *reader) {
    uint32_t value;
    myr_read_bytes(reader, &value, sizeof value);
    return value;
}

uint64_t myr_read_u64(myr_reader *reader) {
    uint64_t value;
    myr_read_bytes(reader, &value, sizeof value);
    return value;
}

float myr_read_f32(myr_reader *reader) {
    float value;
    myr_read_bytes(reader, &value, sizeof value);
    return isfinite(value) ? value : (float)fail(reader);
}

uint64_t myr_read_varint(myr_reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = myr_read_u8(reader);
        if (reader->failed || (shift == 63 && byte > 1)) break;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return value;
    }
    return fail(reader);
}

uint32_t myr_read_below(myr_reader *reader, uint32_t bound) {
    uint64_t value = myr_read_varint(reader);
    return value < bound ? (uint32_t)value : fail(reader);
}

int64_t myr_read_signed(myr_reader *reader) {
    uint64_t zigzag = myr_read_varint(reader);
    return (int64_t)(zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
}

void myr_read_text(myr_reader *reader, char *text, size_t capacity) {
    text[0] = 0;
    uint64_t size = myr_read_varint(reader);
    const uint8_t *span = size < capacity ? myr_read_span(reader, size) : NULL;
    if (!span || memchr(span, 0, size)) {
        fail(reader);
        return;
    }
    memcpy(text, span, size);
    text[size] = 0;
}
