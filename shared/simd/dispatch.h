// A kernel is compiled once for each back end of wide.h, under a name that MYR_WIDE gives it. These macros
// declare all those copies, and pick one at run time.
#pragma once

#define MYR_DECLARE_COPIES(type, name) extern type name##_scalar, name##_avx2, name##_neon

// Picks among the values for each back end the one for the best that this processor has.
#if defined(__x86_64__)
#define MYR_BEST_OF(scalar, avx2, neon)                                                                      \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? (avx2) : (scalar))
#elif defined(__aarch64__)
#define MYR_BEST_OF(scalar, avx2, neon) (neon)
#else
#define MYR_BEST_OF(scalar, avx2, neon) (scalar)
#endif

#define MYR_CHOOSE_COPY(name, disable_simd)                                                                  \
    ((disable_simd) ? &name##_scalar : MYR_BEST_OF(&name##_scalar, &name##_avx2, &name##_neon))
#define MYR_BACK_END_NAME(disable_simd) ((disable_simd) ? "off" : MYR_BEST_OF("off", "avx2", "neon"))
