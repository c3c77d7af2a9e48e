#include "shared/simd/dispatch.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

myr_back_end myr_best_back_end;

__attribute__((constructor)) static void choose_back_end(void) {
#if defined(__x86_64__)
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return;
    // Processors before those with both VBMI2 and BF16 slow their clock for AVX-512, or have microcode that
    // makes its gather slow.
    bool has_avx512 = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2") &&
                      __builtin_cpu_supports("avx512bf16");
    const char *widest = getenv("MYRIAD_WIDEST_SIMD");
    myr_best_back_end = has_avx512 && !(widest && !strcmp(widest, "avx2")) ? MYR_AVX512 : MYR_AVX2;
#elif defined(__aarch64__)
    myr_best_back_end = MYR_NEON;
#endif
}
