/* What the rest of the body builds on, given `vec`. */
#ifndef GOL_KERNEL_VECTOR_H
#define GOL_KERNEL_VECTOR_H

#include "base/contract.h"
#include "kernel/gates.h"
#include "kernel/kernel.h"

#include <stddef.h>
#include <string.h>

/* For functions that take a constant which must fold away, such as the kind of rule. */
#define SPECIALISED static inline __attribute__((always_inline))

static inline vec get(const uint64_t *words) {
    vec value;
    memcpy(&value, words, sizeof value);
    return value;
}

/* For a value that several gates read. gcc would have each read it from memory, which is slower on AVX-512. */
static inline vec get_once(const uint64_t *words) {
    vec value = get(words);
#if defined(TERNARY) && defined(__AVX512F__)
    __asm__("" : "+v"(value));
#endif
    return value;
}

static inline void put(uint64_t *words, vec value) { memcpy(words, &value, sizeof value); }

static inline vec splat(uint64_t word) { return (vec){0} + word; }

#ifndef HAS_REDUCTIONS
/* Whether every lane is 0. */
static inline bool is_zero(vec value) {
    uint64_t lanes[LANES];
    put(lanes, value);
    uint64_t any = 0;
    for (int lane = 0; lane < LANES; lane++) {
        any |= lanes[lane];
    }
    return any == 0;
}

/* The sum of all lanes, modulo 2^64. */
static inline uint64_t add_lanes(vec sum) {
    uint64_t lanes[LANES];
    put(lanes, sum);
    for (int lane = 1; lane < LANES; lane++) {
        lanes[0] += lanes[lane];
    }
    return lanes[0];
}
#endif

#ifndef HAS_BYTE_COUNTS
/* Replaces each byte by the number of its set bits. */
static inline vec count_in_bytes(vec bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
}
#endif

/* Adds each pair of bytes into 16 bits. */
static inline vec add_byte_pairs(vec bytes) {
    const uint64_t even = UINT64_C(0x00FF00FF00FF00FF);
    return (bytes & even) + (bytes >> 8 & even);
}

/* Adds up each lane's four numbers of 16 bits. Pre: the sums fit 16 bits. */
static inline vec add_quarters(vec quarters) {
    const vec halves = quarters + (quarters >> 32);
    return (halves + (halves >> 16)) & 0xFFFF;
}

/* Adds up each lane's eight bytes. */
static inline vec add_bytes(vec bytes) { return add_quarters(add_byte_pairs(bytes)); }

#ifndef HAS_POPCOUNT
/* Whether this CPU has an instruction for popcount. */
static inline bool has_popcount(void) { return false; }

/* The number of set bits in each lane. */
static inline vec popcount(vec bits) { return add_bytes(count_in_bytes(bits)); }
#endif

/* Where a row of one plane starts within each column of the batch. */
static inline ptrdiff_t offset_of(const tile_batch *batch, int plane, int row) {
    return ((ptrdiff_t)plane * batch->height + row) * LANES;
}

#endif
