/* Philox4x32-10 with a counter in each lane, which Random123 does not offer. */
#ifndef GOL_KERNEL_BODY_PHILOX_H
#define GOL_KERNEL_BODY_PHILOX_H

#include "kernel/vector.h"

#include <Random123/philox.h>

enum { PHILOX_ROUNDS = 10 };

/* The four words of a counter, or of its random bits. Only the low half of each lane counts. */
typedef struct philox_words {
    vec x[4];
} philox_words;

/* 0, 1, 2... in the lanes. */
static inline vec lane_numbers(void) {
    static const uint64_t numbers[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return get(numbers);
}

/* Turns `count` counters into their random bits, in place. Each round waits for the one before, so it takes several
 * vectors side by side to keep the CPU busy. */
SPECIALISED void philox_lanes(uint64_t seed, philox_words *words, int count) {
    vec key[2] = {splat(seed), splat(seed >> 32)};
#pragma GCC unroll 10
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
#pragma GCC unroll 4
        for (int i = 0; i < count; i++) {
            const vec *const x = words[i].x;
            const vec first = multiply_low(x[0], splat(PHILOX_M4x32_0));
            const vec second = multiply_low(x[2], splat(PHILOX_M4x32_1));
            words[i] = (philox_words){{second >> 32 ^ (x[1] ^ key[0]), second, first >> 32 ^ (x[3] ^ key[1]), first}};
        }
        key[0] += PHILOX_W32_0;
        key[1] += PHILOX_W32_1;
    }
}

#endif
