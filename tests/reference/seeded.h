/* Seeded random choices for property tests: `seeded random = {.seed = 7};` gives the same ones everywhere. */
#ifndef GOL_TESTS_SEEDED_H
#define GOL_TESTS_SEEDED_H

#include <gol/rule.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct seeded {
    uint64_t seed, draws;
} seeded;

/* Post: 64 random bits. */
uint64_t seeded_word(seeded *random);

/* Pre: low <= high, and they are less than 2^63 apart. Post: a number in low..high, both included. */
int64_t seeded_between(seeded *random, int64_t low, int64_t high);

/* Post: true with that probability. */
bool seeded_chance(seeded *random, double probability);

/* Post: any of the 2^18 birth/survival rules. */
gol_rule seeded_rule(seeded *random);

/* Post: each of `count` cells is, with probability `density`, any state of `rule` but dead, hidden ones included. */
void seeded_cells(seeded *random, gol_rule rule, double density, uint8_t *cells, int64_t count);

#endif
