// UTF-8 text, and numbers as people write them.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "shared/base/error.h"

#define MYR_REPLACEMENT_CHARACTER 0xfffdU

bool myr_utf8_is_valid(const char *text, size_t size);
// Returns the character at *cursor and steps over it; 0 at the end. A bad byte is the replacement character.
uint32_t myr_utf8_next(const char **cursor);
// Writes up to four bytes and no closing zero; returns how many.
size_t myr_utf8_encode(uint32_t character, char *bytes);

// Always ends `to` with a zero and never splits a character. False if `from` was cut short.
bool myr_text_copy(char *to, size_t capacity, const char *from);
// The same, with '?' for bad bytes and for control, line-breaking and direction-changing characters.
// `to` may be `from`.
bool myr_text_clean(char *to, size_t capacity, const char *from);
bool myr_text_is_clean(const char *text);
// Cuts white space off both ends, in place, and returns the new start.
char *myr_text_trim(char *text);
// Ignoring ASCII letter case, and taking '-' for '_'.
bool myr_names_match(const char *a, const char *b);
// The index of the first match in a list that ends with NULL; -1 if there is none.
int myr_names_find(const char *const *names, const char *name);

// Drops a byte order mark, makes every line end "\n", and closes the text with a zero, so `text` needs room
// for *size + 1 bytes. Refuses zero bytes, and whatever else is not UTF-8.
bool myr_text_normalise(char *text, size_t *size, myr_error *error);

// The whole text, white space aside, must be one finite decimal number. 1e3 and 1000.0 are integers.
bool myr_parse_number(const char *text, double *number);
bool myr_parse_integer(const char *text, int64_t *integer);
