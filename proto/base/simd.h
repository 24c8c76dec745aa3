/* Choosing among the widths for which lanes.h code is compiled. The binary runs on any processor of its kind.
 */
#pragma once

enum simd {
    SIMD_SCALAR, /* the reference: one lane */
    SIMD_128,    /* SSE2 or NEON */
    SIMD_256,    /* AVX2 */
    SIMD_512,    /* AVX-512 */
    SIMD_COUNT
};

enum { SIMD_MAX_LANES = 16 };

/* Declare the tables that one file exports, and list them in the order of `enum simd`. */
#ifdef __x86_64__
#define SIMD_DECLARE(type, name) extern const type name##_1, name##_4, name##_8, name##_16
#define SIMD_TABLES(name) &name##_1, &name##_4, &name##_8, &name##_16
#else
#define SIMD_DECLARE(type, name) extern const type name##_1, name##_4
#define SIMD_TABLES(name) &name##_1, &name##_4
#endif

static inline enum simd simd_widest(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw"))
        return SIMD_512;
    if (__builtin_cpu_supports("avx2"))
        return SIMD_256;
#endif
    return SIMD_128;
}
