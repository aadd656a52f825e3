/* The kernel for x86-64 CPUs with AVX-512F. Only this file is compiled with that flag. */
#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#define KERNEL kernel_avx512
#define KERNEL_NAME "avx512"
#define LANES 8
typedef uint64_t vec __attribute__((vector_size(8 * LANES)));

#define TERNARY(table, x, y, z) ((vec)_mm512_ternarylogic_epi64((__m512i)(x), (__m512i)(y), (__m512i)(z), table))

static inline vec multiply_low(vec a, vec b) { return (vec)_mm512_mul_epu32((__m512i)a, (__m512i)b); }

/* Three rounds of riffling the upper half with the lower one rotate the six bits of (vector, lane) by three. */
static inline void transpose(vec square[LANES]) {
    const __m512i low = (__m512i)(vec){0, 8, 1, 9, 2, 10, 3, 11};
    const __m512i high = (__m512i)(vec){4, 12, 5, 13, 6, 14, 7, 15};
    for (int round = 0; round < 3; round++) {
        __m512i before[LANES];
        for (int i = 0; i < LANES; i++) {
            before[i] = (__m512i)square[i];
        }
        for (int64_t i = 0; i < LANES / 2; i++) {
            square[2 * i] = (vec)_mm512_permutex2var_epi64(before[i], low, before[i + LANES / 2]);
            square[2 * i + 1] = (vec)_mm512_permutex2var_epi64(before[i], high, before[i + LANES / 2]);
        }
    }
}

static inline vec lanes_before(vec previous, vec current) {
    const vec lanes = {7, 8, 9, 10, 11, 12, 13, 14};
    return (vec)_mm512_permutex2var_epi64((__m512i)previous, (__m512i)lanes, (__m512i)current);
}

static inline vec lanes_after(vec current, vec next) {
    const vec lanes = {1, 2, 3, 4, 5, 6, 7, 8};
    return (vec)_mm512_permutex2var_epi64((__m512i)current, (__m512i)lanes, (__m512i)next);
}

/* From Ice Lake and Zen 4 on. The instruction is spelt out, so that the compiler uses it nowhere else, and volatile, so
 * that it stays behind the test. */
#ifdef __AVX512F__
#define HAS_POPCOUNT
static inline bool has_popcount(void) { return __builtin_cpu_supports("avx512vpopcntdq"); }

static inline vec popcount(vec bits) {
    vec counts;
    __asm__ volatile("vpopcntq %1, %0" : "=v"(counts) : "v"(bits));
    return counts;
}
#endif

#define HAS_REDUCTIONS
static inline bool is_zero(vec value) { return _mm512_test_epi64_mask((__m512i)value, (__m512i)value) == 0; }

static inline uint64_t add_lanes(vec sum) {
    const vec lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    for (uint64_t apart = LANES / 2; apart > 0; apart /= 2) {
        sum += (vec)_mm512_permutex2var_epi64((__m512i)sum, (__m512i)(lanes + apart), (__m512i)sum);
    }
    return sum[0];
}

#include "kernel/body/all.h"
