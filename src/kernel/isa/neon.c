/* The kernel for every 64-bit Arm CPU. */
#include <arm_neon.h>
#include <stdint.h>

#define KERNEL kernel_neon
#define KERNEL_NAME "neon"
#define LANES 2
typedef uint64_t vec __attribute__((vector_size(8 * LANES)));

static inline vec multiply_low(vec a, vec b) {
    return (vec)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
}

static inline void transpose(vec square[LANES]) {
    const uint64x2_t first = (uint64x2_t)square[0];
    const uint64x2_t second = (uint64x2_t)square[1];
    square[0] = (vec)vzip1q_u64(first, second);
    square[1] = (vec)vzip2q_u64(first, second);
}

static inline vec lanes_before(vec previous, vec current) {
    return (vec)vextq_u64((uint64x2_t)previous, (uint64x2_t)current, 1);
}

static inline vec lanes_after(vec current, vec next) { return lanes_before(current, next); }

#include "kernel/body/all.h"
