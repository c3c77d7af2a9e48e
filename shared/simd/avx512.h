// The AVX-512 back end of wide.h.
#pragma once

#include <immintrin.h>

MYR_INLINE myr_i32w myr_lanes(void) {
    return (myr_i32w){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
}

MYR_INLINE uint32_t myr_bits(myr_i32w mask) {
    return _mm512_movepi32_mask((__m512i)mask);
}

MYR_INLINE myr_i32w myr_select(myr_i32w mask, myr_i32w a, myr_i32w b) {
    return (mask & a) | (~mask & b);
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

MYR_INLINE __m256 myr_broadcast_row(const void *column, uint32_t row) {
    float word;
    memcpy(&word, (const float *)column + row, sizeof word);
    return _mm256_set1_ps(word);
}

MYR_INLINE __m256 myr_gather_half(const void *column, const uint32_t *rows) {
    __m256 a = _mm256_blend_ps(myr_broadcast_row(column, rows[0]), myr_broadcast_row(column, rows[1]), 0x02);
    __m256 b = _mm256_blend_ps(myr_broadcast_row(column, rows[2]), myr_broadcast_row(column, rows[3]), 0x08);
    __m256 c = _mm256_blend_ps(myr_broadcast_row(column, rows[4]), myr_broadcast_row(column, rows[5]), 0x20);
    __m256 d = _mm256_blend_ps(myr_broadcast_row(column, rows[6]), myr_broadcast_row(column, rows[7]), 0x80);
    return _mm256_blend_ps(_mm256_blend_ps(a, b, 0x0c), _mm256_blend_ps(c, d, 0xc0), 0xf0);
}

// As in avx2.h, because the gather instruction is slow on many processors, and gains little on the rest.
MYR_INLINE myr_i32w myr_gather(const void *column, const uint32_t *rows) {
    return (myr_i32w)_mm512_insertf32x8(_mm512_castps256_ps512(myr_gather_half(column, rows)),
                                        myr_gather_half(column, rows + 8), 1);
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
