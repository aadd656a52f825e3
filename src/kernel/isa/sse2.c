/* The kernel for every x86-64 CPU. */
#include <emmintrin.h>
#include <stdint.h>

#define KERNEL kernel_sse2
#define KERNEL_NAME "sse2"
#define LANES 2
typedef uint64_t vec __attribute__((vector_size(8 * LANES)));

static inline vec multiply_low(vec a, vec b) { return (vec)_mm_mul_epu32((__m128i)a, (__m128i)b); }

static inline void transpose(vec square[LANES]) {
    const __m128i first = (__m128i)square[0];
    const __m128i second = (__m128i)square[1];
    square[0] = (vec)_mm_unpacklo_epi64(first, second);
    square[1] = (vec)_mm_unpackhi_epi64(first, second);
}

static inline vec lanes_before(vec previous, vec current) {
    return (vec)_mm_shuffle_pd((__m128d)previous, (__m128d)current, 1);
}

static inline vec lanes_after(vec current, vec next) { return lanes_before(current, next); }

#include "kernel/body/all.h"
