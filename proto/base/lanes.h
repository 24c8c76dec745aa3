/* Several floats that are worked on at once. Arithmetic and comparisons are the compiler's own operators;
 * each lane gets exactly the bits that plain floats would.
 *
 * A file that uses this is compiled once for each width (scoot_lanes() in the build), and exports one table
 * of functions under LANES_NAME(). simd.h picks among them. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#define LANES_PASTE(name, width) name##_##width
#define LANES_EXPAND(name, width) LANES_PASTE(name, width)
#define LANES_NAME(name) LANES_EXPAND(name, LANES)

/* The compilers do not find these few instructions by themselves. */
#if defined(__SSE2__) && LANES == 4
#define LANES_X86(operation) _mm_##operation##_ps
#elif defined(__SSE2__) && LANES == 8
#define LANES_X86(operation) _mm256_##operation##_ps
#elif defined(__SSE2__) && LANES == 16
#define LANES_X86(operation) _mm512_##operation##_ps
#endif

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t lane_ints __attribute__((vector_size(LANES * sizeof(int32_t))));
/* What a comparison gives: all bits set where it holds. */
typedef lane_ints lane_mask;

static inline lanes lanes_of(float value)
{
    return value - (lanes){0};
}

static inline lanes lanes_load(const float *from)
{
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void lanes_store(float *to, lanes value)
{
    memcpy(to, &value, sizeof value);
}

/* 0, 1, 2 ... */
static inline lanes lanes_counting(void)
{
    static const float counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return lanes_load(counting);
}

static inline lane_ints lanes_truncate(lanes value)
{
    return __builtin_convertvector(value, lane_ints);
}

static inline lanes lanes_from_ints(lane_ints value)
{
    return __builtin_convertvector(value, lanes);
}

/* The value where the mask holds, and zero elsewhere. */
static inline lanes lanes_where(lane_mask mask, lanes value)
{
    return (lanes)(mask & (lane_mask)value);
}

static inline lanes lanes_select(lane_mask mask, lanes if_set, lanes otherwise)
{
    return (lanes)((mask & (lane_mask)if_set) | (~mask & (lane_mask)otherwise));
}

static inline lanes lanes_min(lanes a, lanes b)
{
#ifdef LANES_X86
    return LANES_X86(min)(a, b);
#else
    return lanes_select(a < b, a, b);
#endif
}

static inline lanes lanes_max(lanes a, lanes b)
{
#ifdef LANES_X86
    return LANES_X86(max)(a, b);
#else
    return lanes_select(a > b, a, b);
#endif
}

static inline lanes lanes_clamp(lanes value, float min, float max)
{
    return lanes_min(lanes_max(value, lanes_of(min)), lanes_of(max));
}

static inline lanes lanes_abs(lanes value)
{
    return (lanes)((lane_mask)value & INT32_MAX);
}

static inline lanes lanes_sqrt(lanes value)
{
#ifdef LANES_X86
    return LANES_X86(sqrt)(value);
#else
    for (int i = 0; i < LANES; i++)
        value[i] = sqrtf(value[i]);
    return value;
#endif
}

/* A bit for each lane where the mask holds. */
static inline unsigned lanes_bits(lane_mask mask)
{
#if defined(LANES_X86) && LANES == 16
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask);
#elif defined(LANES_X86)
    return (unsigned)LANES_X86(movemask)((lanes)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= (unsigned)mask[i] & 1U << i;
    return bits;
#endif
}

static inline bool lanes_any(lane_mask mask)
{
    return lanes_bits(mask) != 0;
}

static inline float lanes_lowest(lanes value)
{
#pragma GCC unroll 4
    for (int half = LANES / 2; half > 0; half /= 2) {
        float swapped[LANES];
#pragma GCC unroll 16
        for (int i = 0; i < LANES; i++)
            swapped[i] = value[i ^ half];
        value = lanes_min(value, lanes_load(swapped));
    }
    return value[0];
}

static inline float lanes_highest(lanes value)
{
    return -lanes_lowest(-value);
}
