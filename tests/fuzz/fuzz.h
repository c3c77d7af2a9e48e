// What a fuzz target defines: a function that takes one input, and one that makes seeds with our own writers.
//
// tools/fuzz builds the targets with libFuzzer and runs them. In any other build a target is a plain program
// that tries its seeds, cut and damaged copies of them, and the files that it is given.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Returns 0. State what must hold with MYR_ASSERT.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
// Called once, before any input, so it may also set the target up. Calls the functions below.
void myr_fuzz_make_seeds(void);

void myr_fuzz_seed(const void *data, size_t size);
void myr_fuzz_seed_text(const char *text);
void myr_fuzz_seed_file(const char *path);

// For parsers that take a path: a file in a scratch folder, with this name and content.
// The path is good until the next call.
const char *myr_fuzz_file(const char *name, const void *data, size_t size);
