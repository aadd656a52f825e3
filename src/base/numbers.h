/* Small integer helpers, and sizes that saturate where they would overflow. */
#ifndef GOL_BASE_NUMBERS_H
#define GOL_BASE_NUMBERS_H

#include <stdint.h>

static inline int64_t min64(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t max64(int64_t a, int64_t b) { return a > b ? a : b; }

/* The quotient, rounded up. Pre: a >= 0 and b > 0. */
static inline int64_t divide_up(int64_t a, int64_t b) { return a / b + (a % b != 0); }

/* The remainder in 0..b - 1, for a negative `a` too. Pre: b > 0. */
static inline int64_t modulo(int64_t a, int64_t b) { return (a % b + b) % b; }

/* The quotient, rounded down, for a negative `a` too. Pre: b > 0. */
static inline int64_t divide_down(int64_t a, int64_t b) { return a / b - (a % b < 0); }

/* A word with its lowest `count` bits set. Pre: 0 <= count <= 64. */
static inline uint64_t low_bits(int64_t count) { return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1; }

/* Add and multiply sizes. Post: the exact result, or UINT64_MAX, which no allocation can satisfy. */
static inline uint64_t size_add(uint64_t a, uint64_t b) { return a > UINT64_MAX - b ? UINT64_MAX : a + b; }
static inline uint64_t size_multiply(uint64_t a, uint64_t b) {
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

/* The difference a - b, or 0 if b is the larger. */
static inline uint64_t size_subtract(uint64_t a, uint64_t b) { return a > b ? a - b : 0; }

static inline uint64_t size_min(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t size_max(uint64_t a, uint64_t b) { return a > b ? a : b; }

/* A division as a multiplication: number * factor >> shift is the exact quotient of any number below 2^31. */
typedef struct reciprocal {
    uint64_t factor; /* below 2^32 */
    int shift;
} reciprocal;

/* Pre: 1 <= divisor < 2^31. */
static inline reciprocal reciprocal_of(int64_t divisor) {
    const int shift = 31 + (divisor == 1 ? 0 : 64 - __builtin_clzll((uint64_t)divisor - 1));
    return (reciprocal){(UINT64_C(1) << shift) / (uint64_t)divisor + 1, shift};
}

#endif
