// Picks a back end at run time.
#pragma once

// The copy of `table` that MYR_WIDE named for the best back end that this processor has.
#if defined(__x86_64__)
#define MYR_BEST_COPY(table)                                                                                 \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &table##_avx2 : &table##_scalar)
#elif defined(__aarch64__)
#define MYR_BEST_COPY(table) (&table##_neon)
#else
#define MYR_BEST_COPY(table) (&table##_scalar)
#endif

#define MYR_CHOOSE_COPY(table, disable_simd) ((disable_simd) ? &table##_scalar : MYR_BEST_COPY(table))
