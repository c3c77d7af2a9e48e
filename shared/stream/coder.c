#include "shared/stream/coder.h"

#include "shared/base/error.h"
#include "shared/base/fixed.h"

#include <math.h>

enum {
    NARROWEST_RANGE = 1 << 24,
    EVEN = 1 << 15,        // a chance of one half
    SUREST = EVEN - 64,    // the furthest that probabilities may lean
    SLOWEST_LEARNING = 62, // decisions after which probabilities stop getting steadier
    CODE_BYTES = 4,
};

myr_coder myr_encoder(myr_model *model, uint8_t *output, size_t capacity, myr_undo_step *undo) {
    return (myr_coder){.model = model, .range = UINT32_MAX, .size = capacity, .output = output, .undo = undo};
}

// The encoder leaves off the zeros at the end of its last code word.
static void read_byte(myr_coder *coder) {
    coder->code = coder->code << 8 | (coder->at < coder->size ? coder->input[coder->at] : 0);
    if (++coder->at > coder->size + CODE_BYTES) coder->failed = true;
}

myr_coder myr_decoder(myr_model *model, const uint8_t *input, size_t size) {
    myr_coder coder = {.decoding = true, .model = model, .range = UINT32_MAX, .size = size, .input = input};
    for (int i = 0; i < CODE_BYTES; i++) read_byte(&coder);
    return coder;
}

static void release_held(myr_coder *coder, uint8_t carry) {
    for (uint8_t byte = coder->held; coder->held_count; coder->held_count--, byte = 0xff) {
        if (coder->at < coder->size)
            coder->output[coder->at++] = (uint8_t)(byte + carry);
        else
            coder->failed = true;
    }
}

static void write_byte(myr_coder *coder) {
    uint32_t top = (uint32_t)(coder->low >> 24);
    if (top != 0xff) release_held(coder, (uint8_t)(top >> 8));
    if (coder->held_count++ == 0) coder->held = (uint8_t)top;
    coder->low = (coder->low & 0xffffff) << 8;
}

static inline void widen(myr_coder *coder) {
    for (; coder->range < NARROWEST_RANGE; coder->range <<= 8) {
        if (coder->decoding)
            read_byte(coder);
        else
            write_byte(coder);
    }
}

// Fresh probabilities follow the counts closely; seasoned ones move by 1/64.
static inline void learn(myr_probability *probability, bool bit) {
    int32_t slowness = 31 - __builtin_clz(probability->seen + 2U);
    probability->bias =
        (int16_t)(probability->bias + (((bit ? SUREST : -SUREST) - probability->bias) >> slowness));
    probability->seen += probability->seen < SLOWEST_LEARNING;
}

static inline bool decide(myr_coder *coder, myr_probability *probability, bool bit) {
    uint32_t split = (coder->range >> 16) * (uint32_t)(EVEN - probability->bias);
    if (coder->decoding) {
        bit = coder->code >= split;
        coder->code -= bit ? split : 0;
    } else {
        MYR_ASSERT(coder->undo_count < MYR_CODER_UNDO_STEPS);
        coder->undo[coder->undo_count++] = (myr_undo_step){probability, *probability};
        coder->low += bit ? split : 0;
    }
    coder->range = bit ? coder->range - split : split;
    learn(probability, bit);
    widen(coder);
    return bit;
}

static myr_number_probability *use_context(myr_coder *coder, uint32_t context) {
    coder->used.words[context / 64] |= (uint64_t)1 << context % 64;
    return &coder->model->contexts[context];
}

uint32_t myr_code_bits(myr_coder *coder, uint32_t value, uint32_t count) {
    uint32_t result = 0;
    while (count) {
        uint32_t width = MYR_MIN(count, 8), most = (1U << width) - 1;
        count -= width;
        coder->range >>= width;
        uint32_t digit = value >> count & most;
        if (coder->decoding) {
            digit = MYR_MIN(coder->code / coder->range, most);
            coder->code -= digit * coder->range;
        } else {
            coder->low += (uint64_t)digit * coder->range;
        }
        widen(coder);
        result = result << width | digit;
    }
    return result;
}

bool myr_code_flag(myr_coder *coder, uint32_t context, bool value) {
    return decide(coder, &use_context(coder, context)->sign, value);
}

uint32_t myr_code_number(myr_coder *coder, uint32_t context, uint32_t value) {
    myr_number_probability *probability = use_context(coder, context);
    uint32_t wanted = value ? 32 - (uint32_t)__builtin_clz(value) : 0, length = 0;
    while (length < 32 &&
           decide(coder, &probability->length[MYR_MIN(length, MYR_COUNT_OF(probability->length) - 1)],
                  length < wanted))
        length++;
    if (length < 2) return length;

    myr_probability *tree =
        probability->top_bits[MYR_MIN(length - 2, MYR_COUNT_OF(probability->top_bits) - 1)];
    uint32_t top = 1, left = length - 1;
    while (left && top < 4) {
        left--;
        top = top << 1 | decide(coder, &tree[top], value >> left & 1);
    }
    return top << left | myr_code_bits(coder, value, left);
}

uint32_t myr_code_below(myr_coder *coder, uint32_t context, uint32_t value, uint32_t bound) {
    value = myr_code_number(coder, context, value);
    if (value < bound) return value;
    coder->failed = true;
    return 0;
}

int32_t myr_code_signed(myr_coder *coder, uint32_t context, int32_t value) {
    uint32_t magnitude = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    int32_t size = (int32_t)myr_code_below(coder, context, magnitude, 1U << 31);
    return size && myr_code_flag(coder, context, value < 0) ? -size : size;
}

myr_coder myr_coder_mark(myr_coder *coder) {
    coder->undo_count = 0;
    return *coder;
}

void myr_coder_rewind(myr_coder *coder, const myr_coder *mark) {
    while (coder->undo_count) {
        const myr_undo_step *step = &coder->undo[--coder->undo_count];
        *step->probability = step->before;
    }
    *coder = *mark;
}

// Any number in the range will do, and the range is wide enough to hold one that ends in three zero bytes.
size_t myr_coder_finish(myr_coder *coder) {
    coder->low = (coder->low + NARROWEST_RANGE - 1) & ~(uint64_t)(NARROWEST_RANGE - 1);
    write_byte(coder);
    release_held(coder, 0);
    return coder->at;
}

double myr_coder_bytes(const myr_coder *coder) {
    double whole = coder->decoding ? (double)coder->at : (double)(coder->at + coder->held_count + CODE_BYTES);
    return whole - log2f((float)coder->range) / 8.0;
}

void myr_model_adopt(myr_model *model, const myr_model *from, myr_context_set contexts) {
    for (uint32_t context = 0; context < MYR_CONTEXTS; context++)
        if (contexts.words[context / 64] >> context % 64 & 1)
            model->contexts[context] = from->contexts[context];
}
