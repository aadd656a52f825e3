/* The logic limit: how many cells a second one core would update if it did nothing but a plain bit-sliced Life
 * circuit's vector logic, with no load, store or shift. Build it for the CPU at hand; it prints that one rate. */
#include <stdint.h>
#include <stdio.h>
#include <time.h>

/* AVX-512 has gates with three inputs, so its circuit is shorter. */
#if defined(__AVX512F__)
enum { VECTOR_BYTES = 64, GATES_PER_CELL = 9 };
#elif defined(__AVX2__)
enum { VECTOR_BYTES = 32, GATES_PER_CELL = 19 };
#else
enum { VECTOR_BYTES = 16, GATES_PER_CELL = 19 };
#endif

#if defined(__x86_64__)
#define VECTOR_REGISTER "+v"
#elif defined(__aarch64__)
#define VECTOR_REGISTER "+w"
#else
#error "the logic limit is written for x86-64 and AArch64"
#endif

/* Enough independent chains to fill every logic unit, and few enough to stay in registers. */
enum { CHAINS = 12, ROUNDS = 1 << 24 };

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES)));

/* The compiler must have the value in a register here, and may assume nothing about it afterwards. */
static inline vector opaque(vector value) {
    __asm__ volatile("" : VECTOR_REGISTER(value));
    return value;
}

static double processor_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

int main(void) {
    vector chains[CHAINS] = {{0}};
    const vector mask = opaque(chains[0]);
    const double start = processor_seconds();
    for (int round = 0; round < ROUNDS; round++) {
#pragma GCC unroll 16
        for (int chain = 0; chain < CHAINS; chain++) {
            chains[chain] = opaque(chains[chain] ^ mask);
        }
    }
    const double gates_a_second = (double)ROUNDS * CHAINS * VECTOR_BYTES * 8 / (processor_seconds() - start);
    printf("%.0f\n", gates_a_second / GATES_PER_CELL);
    return 0;
}
