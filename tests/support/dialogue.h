// Talks to a program that has --stdio. In all texts here, ' stands for ", to keep them readable.
#pragma once

#include "shared/base/paths.h"
#include "tests/support/process.h"

// The answer, good until the next call. Events are passed over.
const json_t *myr_ask(myr_process *program, const char *format, ...) MYR_PRINTF(2, 3);
// Fails the test unless the line is refused with these words.
void myr_expect_refusal(myr_process *program, const char *line, const char *words);
// Closes its stdin, and fails the test unless it exits 0.
void myr_end_dialogue(myr_process *program);
myr_path myr_scratch_write_json(const char *name, const char *format, ...) MYR_PRINTF(2, 3);

// These fail the test if the member is missing, or of another type.
double myr_number_in(const json_t *object, const char *key);
const char *myr_text_in(const json_t *object, const char *key);
const json_t *myr_list_in(const json_t *object, const char *key);
// Whether the object has every member of `wanted`, with the same value.
bool myr_matches(const json_t *object, const char *wanted);
// Of the list's items that match so: how many, and the first, which must be there.
size_t myr_count_matching(const json_t *list, const char *wanted);
const json_t *myr_first_matching(const json_t *list, const char *wanted);
