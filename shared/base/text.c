#include "shared/base/text.h"

#include <utf8proc.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WHITE_SPACE " \t\r\n\f\v"
#define LARGEST_EXACT_INTEGER 0x1p53
enum { LONGEST_CHARACTER_BYTES = 4 };

// The length of the character that begins `text`, or 0 if the bytes are not one.
static size_t decode(const char *text, size_t size, uint32_t *character) {
    utf8proc_int32_t decoded = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)size, &decoded);
    *character = (uint32_t)decoded;
    return length > 0 ? (size_t)length : 0;
}

// The same for text that ends with a zero.
static size_t decode_next(const char *text, uint32_t *character) {
    return decode(text, strnlen(text, LONGEST_CHARACTER_BYTES), character);
}

// How many bytes at the start are whole characters.
static size_t valid_prefix(const char *text, size_t size) {
    size_t at = 0;
    uint32_t character;
    for (size_t length; at < size && (length = decode(text + at, size - at, &character));) at += length;
    return at;
}

bool myr_utf8_is_valid(const char *text, size_t size) {
    return valid_prefix(text, size) == size;
}

uint32_t myr_utf8_next(const char **cursor) {
    if (!**cursor) return 0;
    uint32_t character;
    size_t length = decode_next(*cursor, &character);
    *cursor += length ? length : 1;
    return length ? character : MYR_REPLACEMENT_CHARACTER;
}

size_t myr_utf8_encode(uint32_t character, char *bytes) {
    return (size_t)utf8proc_encode_char((utf8proc_int32_t)character, (uint8_t *)bytes);
}

bool myr_text_copy(char *to, size_t capacity, const char *from) {
    size_t size = strnlen(from, capacity - 1);
    bool whole = !from[size];
    while (size > 0 && (from[size] & 0xc0) == 0x80) size--;
    memmove(to, from, size);
    to[size] = 0;
    return whole;
}

static bool steers_display(uint32_t character) {
    bool control = character < 0x20 || (character >= 0x7f && character < 0xa0);
    bool breaks_or_overrides = character >= 0x2028 && character <= 0x202e;
    bool isolates = character >= 0x2066 && character <= 0x2069;
    return control || breaks_or_overrides || isolates;
}

bool myr_text_clean(char *to, size_t capacity, const char *from) {
    size_t size = 0;
    bool whole = true;
    while (*from) {
        uint32_t character;
        size_t length = decode_next(from, &character);
        bool keep = length && !steers_display(character);
        size_t written = keep ? length : 1;
        whole = size + written < capacity;
        if (!whole) break;
        memmove(to + size, keep ? from : "?", written);
        size += written;
        from += length ? length : 1;
    }
    to[size] = 0;
    return whole;
}

bool myr_text_is_clean(const char *text) {
    while (*text) {
        uint32_t character;
        size_t length = decode_next(text, &character);
        if (!length || steers_display(character)) return false;
        text += length;
    }
    return true;
}

char *myr_text_trim(char *text) {
    text += strspn(text, WHITE_SPACE);
    size_t size = strlen(text);
    while (size > 0 && strchr(WHITE_SPACE, text[size - 1])) size--;
    text[size] = 0;
    return text;
}

static int fold(char letter) {
    if (letter == '-') return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool myr_names_match(const char *a, const char *b) {
    for (; fold(*a) == fold(*b); a++, b++)
        if (!*a) return true;
    return false;
}

int myr_names_find(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (myr_names_match(names[i], name)) return i;
    return -1;
}

bool myr_text_normalise(char *text, size_t *size, myr_error *error) {
    size_t from = 0, to = 0, line = 1, valid = valid_prefix(text, strnlen(text, *size));
    while (*size - from >= 3 && !memcmp(text + from, "\xef\xbb\xbf", 3)) from += 3;
    for (; from < *size; from++) {
        char letter = text[from];
        if (from == valid) return MYR_FAIL(error, "line %zu: the text is not UTF-8: save it as UTF-8", line);
        if (letter == '\r') {
            if (from + 1 < *size && text[from + 1] == '\n') continue;
            letter = '\n';
        }
        line += letter == '\n';
        text[to++] = letter;
    }
    text[to] = 0;
    *size = to;
    return true;
}

static bool is_blank(const char *text) {
    return !text[strspn(text, WHITE_SPACE)];
}

bool myr_parse_number(const char *text, double *number) {
    // strtod would also take "nan", "inf" and hexadecimal.
    if (text[strspn(text, "0123456789+-.eE" WHITE_SPACE)]) return false;
    char *end;
    double value = strtod(text, &end);
    if (end == text || !is_blank(end) || !isfinite(value)) return false;
    *number = value;
    return true;
}

bool myr_parse_integer(const char *text, int64_t *integer) {
    char *end;
    errno = 0;
    long long plain = strtoll(text, &end, 10);
    if (end != text && is_blank(end) && !errno) {
        *integer = plain;
        return true;
    }
    double number;
    if (!myr_parse_number(text, &number) || number != floor(number) || fabs(number) > LARGEST_EXACT_INTEGER)
        return false;
    *integer = (int64_t)number;
    return true;
}
