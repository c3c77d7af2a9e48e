// Bad outside input returns an error; our own mistakes are asserted.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MYR_EXIT_DONE = 0, MYR_EXIT_FAILED = 1, MYR_EXIT_BAD_INPUT = 2 };

#define MYR_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define MYR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    char text[512]; // one line for a person to read
    // For a syntax error, the input round the fault, and how many of its characters come before the fault.
    char excerpt[128];
    uint32_t caret;
} myr_error;

void myr_error_set(myr_error *error, const char *format, ...) MYR_PRINTF(2, 3);
// Puts "place: " before the text.
void myr_error_prefix(myr_error *error, const char *format, ...) MYR_PRINTF(2, 3);

// Both are false, for `return MYR_FAIL(error, "...")`.
#define MYR_FAIL(error, ...) (myr_error_set(error, __VA_ARGS__), false)
#define MYR_FAIL_IN(error, ...) (myr_error_prefix(error, __VA_ARGS__), false)

_Noreturn void myr_assert_failed(const char *condition, const char *file, int line);
#define MYR_ASSERT(condition) ((condition) ? (void)0 : myr_assert_failed(#condition, __FILE__, __LINE__))
// For a call that must be made and must succeed, such as starting a thread. An assertion only looks.
#define MYR_REQUIRE(call) ((call) ? (void)0 : myr_assert_failed(#call, __FILE__, __LINE__))
