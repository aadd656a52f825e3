#include "seeded.h"

#include "reference.h"

#include <math.h>

uint64_t seeded_word(seeded *random) {
    /* The second word keeps these counters apart from those of soups and viruses. */
    const uint32_t counter[4] = {(uint32_t)random->draws, UINT32_MAX, (uint32_t)(random->draws >> 32), 0};
    uint32_t words[4];
    reference_philox(counter, random->seed, words);
    random->draws++;
    return (uint64_t)words[0] << 32 | words[1];
}

int64_t seeded_between(seeded *random, int64_t low, int64_t high) {
    return low + (int64_t)(seeded_word(random) % ((uint64_t)(high - low) + 1));
}

bool seeded_chance(seeded *random, double probability) {
    return ldexp((double)(seeded_word(random) >> 11), -53) < probability;
}

gol_rule seeded_rule(seeded *random) {
    const uint64_t lists = seeded_word(random);
    return (gol_rule){.birth = (uint16_t)(lists % 512), .survival = (uint16_t)(lists / 512 % 512)};
}

void seeded_cells(seeded *random, gol_rule rule, double density, uint8_t *cells, int64_t count) {
    const int64_t highest = rule.kind == GOL_RULE_EXTENDED ? GOL_INFECTED_2 : GOL_ALIVE;
    for (int64_t cell = 0; cell < count; cell++) {
        cells[cell] = seeded_chance(random, density) ? (uint8_t)seeded_between(random, 1, highest) : GOL_DEAD;
    }
}
