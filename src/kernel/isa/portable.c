/* The kernel for any CPU: a vector is one 64-bit word. */
#include <stdint.h>

#define KERNEL kernel_portable
#define KERNEL_NAME "portable"
#define LANES 1
typedef uint64_t vec;

static inline vec multiply_low(vec a, vec b) { return (a & UINT32_MAX) * (b & UINT32_MAX); }

static inline void transpose(const vec square[LANES]) { (void)square; }

static inline vec lanes_before(vec previous, vec current) {
    (void)current;
    return previous;
}

static inline vec lanes_after(vec current, vec next) {
    (void)current;
    return next;
}

#include "kernel/body/all.h"
