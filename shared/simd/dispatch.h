// A kernel is compiled once for each back end of wide.h, under a name that MYR_WIDE gives it. These macros
// declare all those copies, and pick one at run time.
#pragma once

typedef enum { MYR_SCALAR, MYR_AVX2, MYR_AVX512, MYR_NEON } myr_back_end;

// The widest that this processor has, and that MYRIAD_WIDEST_SIMD allows: "avx2" there rules out AVX-512.
extern myr_back_end myr_best_back_end;

#define MYR_DECLARE_COPIES(type, name) extern type name##_scalar, name##_avx2, name##_avx512, name##_neon

#if defined(__x86_64__)
#define MYR_BEST_OF(scalar, avx2, avx512, neon)                                                              \
    (myr_best_back_end == MYR_AVX512 ? (avx512) : myr_best_back_end == MYR_AVX2 ? (avx2) : (scalar))
#elif defined(__aarch64__)
#define MYR_BEST_OF(scalar, avx2, avx512, neon) (neon)
#else
#define MYR_BEST_OF(scalar, avx2, avx512, neon) (scalar)
#endif

#define MYR_CHOOSE_COPY(name, disable_simd)                                                                  \
    ((disable_simd) ? &name##_scalar                                                                         \
                    : MYR_BEST_OF(&name##_scalar, &name##_avx2, &name##_avx512, &name##_neon))
#define MYR_BACK_END_NAME(disable_simd)                                                                      \
    ((disable_simd) ? "off" : MYR_BEST_OF("off", "avx2", "avx512", "neon"))
