/* The kernel for x86-64 CPUs with AVX2. Only this file is compiled with that flag. */
#include <immintrin.h>
#include <stdint.h>

#define KERNEL kernel_avx2
#define KERNEL_NAME "avx2"
#define LANES 4
typedef uint64_t vec __attribute__((vector_size(8 * LANES)));

static inline vec multiply_low(vec a, vec b) { return (vec)_mm256_mul_epu32((__m256i)a, (__m256i)b); }

static inline void transpose(vec square[LANES]) {
    enum { LOW_HALVES = 0x20, HIGH_HALVES = 0x31 };
    const __m256i even01 = _mm256_unpacklo_epi64((__m256i)square[0], (__m256i)square[1]);
    const __m256i odd01 = _mm256_unpackhi_epi64((__m256i)square[0], (__m256i)square[1]);
    const __m256i even23 = _mm256_unpacklo_epi64((__m256i)square[2], (__m256i)square[3]);
    const __m256i odd23 = _mm256_unpackhi_epi64((__m256i)square[2], (__m256i)square[3]);
    square[0] = (vec)_mm256_permute2x128_si256(even01, even23, LOW_HALVES);
    square[1] = (vec)_mm256_permute2x128_si256(odd01, odd23, LOW_HALVES);
    square[2] = (vec)_mm256_permute2x128_si256(even01, even23, HIGH_HALVES);
    square[3] = (vec)_mm256_permute2x128_si256(odd01, odd23, HIGH_HALVES);
}

#include "kernel/body/all.h"
