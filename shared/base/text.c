#include "shared/base/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WHITE_SPACE " \t\r\n\f\v"
#define LARGEST_EXACT_INTEGER 0x1p53

// The length of the character that begins `text`, or 0 if the bytes are not one.
static size_t decode(const char *text, size_t size, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80) return 1;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > size) return 0;
    uint32_t value = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = value >= 0xd800 && value <= 0xdfff;
    if (value < smallest[length] || value > 0x10ffff || surrogate) return 0;
    *character = value;
    return length;
}

bool myr_utf8_is_valid(const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        uint32_t character;
        size_t length = decode(text + at, size - at, &character);
        if (!length) return false;
        at += length;
    }
    return true;
}

uint32_t myr_utf8_next(const char **cursor) {
    if (!**cursor) return 0;
    uint32_t character;
    size_t length = decode(*cursor, SIZE_MAX, &character);
    *cursor += length ? length : 1;
    return length ? character : MYR_REPLACEMENT_CHARACTER;
}

size_t myr_utf8_encode(uint32_t character, char *bytes) {
    static const uint8_t lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, character >>= 6) bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(lead[length] | character);
    return length;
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
        size_t length = decode(from, SIZE_MAX, &character);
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
        size_t length = decode(text, SIZE_MAX, &character);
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

static bool looks_like_utf16(const char *text, size_t size) {
    if (size < 2) return false;
    bool marked = !memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2);
    return marked || (size >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3]);
}

bool myr_text_normalise(char *text, size_t *size, myr_error *error) {
    if (looks_like_utf16(text, *size)) return MYR_FAIL(error, "the text is UTF-16: save it as UTF-8");
    size_t from = 0, to = 0, line = 1;
    while (*size - from >= 3 && !memcmp(text + from, "\xef\xbb\xbf", 3)) from += 3;
    for (; from < *size; from++) {
        char letter = text[from];
        if (!letter) return MYR_FAIL(error, "line %zu: a zero byte, so this is not text", line);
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
