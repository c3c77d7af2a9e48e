// An adaptive binary range coder (Martin 1979, with carries propagated as in LZMA).
//
// One call serves both directions: it takes a value and returns it when encoding, and ignores it and returns
// what it read when decoding. So each format is written once, and its two ends cannot drift apart.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MYR_CONTEXTS 140
#define MYR_CODER_UNDO_STEPS 8192 // more than the decisions of any one record

// What has been learnt about one yes-or-no decision. Zero is an even chance.
typedef struct {
    int16_t bias;
    uint16_t seen;
} myr_probability;

// A number is coded as its length in bits, then its top bits, then the rest as they are.
typedef struct {
    myr_probability length[19], top_bits[7][4], sign;
} myr_number_probability;

typedef struct {
    myr_number_probability contexts[MYR_CONTEXTS];
} myr_model;

typedef struct {
    uint64_t words[(MYR_CONTEXTS + 63) / 64];
} myr_context_set;

typedef struct {
    myr_probability *probability, before;
} myr_undo_step;

typedef struct {
    bool decoding, failed; // fails on running out of room or of input, and on a value out of range
    myr_model *model;
    myr_context_set used;
    uint32_t range;
    size_t size, at;

    const uint8_t *input;
    uint32_t code;

    uint8_t *output;
    uint64_t low;
    uint32_t held_count; // bytes kept back because a carry may still reach them: `held`, then 0xff
    uint8_t held;
    myr_undo_step *undo;
    uint32_t undo_count;
} myr_coder;

myr_coder myr_encoder(myr_model *model, uint8_t *output, size_t capacity, myr_undo_step *undo);
myr_coder myr_decoder(myr_model *model, const uint8_t *input, size_t size);

// Encoding can be taken back to the latest mark, with what the model has learnt since.
myr_coder myr_coder_mark(myr_coder *coder);
void myr_coder_rewind(myr_coder *coder, const myr_coder *mark);
// Returns the size of the output.
size_t myr_coder_finish(myr_coder *coder);
// Coded so far, with its fraction.
double myr_coder_bytes(const myr_coder *coder);

bool myr_code_flag(myr_coder *coder, uint32_t context, bool value);
uint32_t myr_code_number(myr_coder *coder, uint32_t context, uint32_t value);
uint32_t myr_code_below(myr_coder *coder, uint32_t context, uint32_t value, uint32_t bound);
int32_t myr_code_signed(myr_coder *coder, uint32_t context, int32_t value); // not INT32_MIN
uint32_t myr_code_bits(myr_coder *coder, uint32_t value, uint32_t count);   // with even chances

// Takes over what `from` has learnt in these contexts.
void myr_model_adopt(myr_model *model, const myr_model *from, myr_context_set contexts);
