// The AVX-512 back end of wide.h.
#pragma once

#include <immintrin.h>

MYR_INLINE myr_i32w myr_lanes(void) {
    return (myr_i32w){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
}

MYR_INLINE uint32_t myr_bits(myr_i32w mask) {
    return _mm512_movepi32_mask((__m512i)mask);
}

// One instruction, where gcc makes three of the same in operators.
MYR_INLINE myr_i32w myr_select(myr_i32w mask, myr_i32w a, myr_i32w b) {
    return (myr_i32w)_mm512_ternarylogic_epi32((__m512i)mask, (__m512i)a, (__m512i)b, 0xca);
}

MYR_INLINE myr_i32w myr_min(myr_i32w a, myr_i32w b) {
    return (myr_i32w)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

MYR_INLINE myr_i32w myr_max(myr_i32w a, myr_i32w b) {
    return (myr_i32w)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

MYR_INLINE myr_f32w myr_minf(myr_f32w a, myr_f32w b) {
    return _mm512_min_ps(a, b);
}

MYR_INLINE myr_f32w myr_maxf(myr_f32w a, myr_f32w b) {
    return _mm512_max_ps(a, b);
}

MYR_INLINE myr_f32w myr_highest(myr_f32w values) {
    return _mm512_set1_ps(_mm512_reduce_max_ps(values));
}

MYR_INLINE myr_f32w myr_sqrt(myr_f32w values) {
    return _mm512_sqrt_ps(values);
}

// In a register, because compressing straight into memory is very slow on some processors.
MYR_INLINE void myr_pack(void *to, myr_i32w values, uint32_t bits) {
    _mm512_storeu_si512(to, _mm512_mask_compress_epi32((__m512i)values, (__mmask16)bits, (__m512i)values));
}

MYR_INLINE myr_i32w myr_gather(const void *column, const uint32_t *rows) {
    return (myr_i32w)_mm512_i32gather_epi32(_mm512_loadu_si512(rows), column, 4);
}

MYR_INLINE myr_i32w myr_pick_of_16(const void *table, myr_i32w indexes) {
    return (myr_i32w)_mm512_permutexvar_epi32((__m512i)indexes, _mm512_loadu_si512(table));
}

MYR_INLINE myr_i32w myr_load_runs(const void *column, const uint32_t *rows) {
    const float *words = column;
    __m512 runs = _mm512_broadcast_f32x4(_mm_loadu_ps(words + rows[0]));
    runs = _mm512_mask_broadcast_f32x4(runs, 0x00f0, _mm_loadu_ps(words + rows[1]));
    runs = _mm512_mask_broadcast_f32x4(runs, 0x0f00, _mm_loadu_ps(words + rows[2]));
    return (myr_i32w)_mm512_mask_broadcast_f32x4(runs, 0xf000, _mm_loadu_ps(words + rows[3]));
}

MYR_INLINE myr_i32w myr_load_for_runs(const void *words) {
    return (myr_i32w)_mm512_permutexvar_epi32((__m512i)(myr_lanes() >> 2),
                                              _mm512_castsi128_si512(_mm_loadu_si128(words)));
}

MYR_INLINE myr_i32w myr_pick_of_two_batches(const void *words, myr_i32w indexes) {
    const __m512i *batches = words;
    return (myr_i32w)_mm512_permutex2var_epi32(_mm512_loadu_si512(batches), (__m512i)indexes,
                                               _mm512_loadu_si512(batches + 1));
}

MYR_INLINE void myr_store_some(void *to, myr_i32w values, myr_i32w mask) {
    _mm512_mask_storeu_epi32(to, (__mmask16)myr_bits(mask), (__m512i)values);
}

MYR_INLINE void myr_stream(void *to, myr_i32w values) {
    _mm512_stream_si512(to, (__m512i)values);
}

MYR_INLINE void myr_finish_streaming(void) {
    _mm_sfence();
}

MYR_INLINE myr_i32w myr_running_sum(myr_i32w values) {
    const __m512i zero = _mm512_setzero_si512();
    values += (myr_i32w)_mm512_alignr_epi32((__m512i)values, zero, 15);
    values += (myr_i32w)_mm512_alignr_epi32((__m512i)values, zero, 14);
    values += (myr_i32w)_mm512_alignr_epi32((__m512i)values, zero, 12);
    return values + (myr_i32w)_mm512_alignr_epi32((__m512i)values, zero, 8);
}
