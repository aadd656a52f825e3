/* The rules, for a vector of cells at a time. Each takes the 3x3 block around a cell as three lines of three cells,
 * already summed. The lines `a` and `b` include the centre's, and serve the next cell too: the compiler shares what is
 * made from those two alone. */
#ifndef GOL_KERNEL_BODY_RULES_H
#define GOL_KERNEL_BODY_RULES_H

#include "kernel/body/vector.h"

typedef struct cell_vector {
    vec plane[MAX_PLANES];
} cell_vector;

/* The living and the old among three cells. Under a two-state rule `old` is never used, so never computed. */
typedef struct line {
    triple living, old;
} line;

/* A sum of nine bits. */
typedef struct total {
    vec ones, twos, fours, eights;
} total;

/* A rule at work: a copy of its logic, which no store to the cells can change, and the four functions of the centre,
 * in the order of rule_logic's terms. Invariant: the first function is all 0s and the last all 1s. */
typedef struct working_rule {
    rule_logic logic;
    vec of_centre[4];
} working_rule;

static inline working_rule start_rule(const rule_logic *logic) {
    return (working_rule){*logic, {splat(0), splat(0), splat(0), ~splat(0)}};
}

SPECIALISED int planes_of(logic_kind kind) { return kind == LOGIC_EXTENDED ? MAX_PLANES : 1; }

SPECIALISED cell_vector get_cells(logic_kind kind, const uint64_t *words, ptrdiff_t plane_stride) {
    cell_vector value = {0};
    for (int plane = 0; plane < planes_of(kind); plane++) {
        value.plane[plane] = get(words + plane * plane_stride);
    }
    return value;
}

SPECIALISED void put_cells(logic_kind kind, uint64_t *words, ptrdiff_t plane_stride, cell_vector value) {
    for (int plane = 0; plane < planes_of(kind); plane++) {
        put(words + plane * plane_stride, value.plane[plane]);
    }
}

SPECIALISED vec old_of(cell_vector value) { return value.plane[PLANE_LIVING] & value.plane[PLANE_LATE]; }

SPECIALISED line add_line(cell_vector a, cell_vector b, cell_vector c) {
    return (line){add_bits(a.plane[PLANE_LIVING], b.plane[PLANE_LIVING], c.plane[PLANE_LIVING]),
                  add_bits(old_of(a), old_of(b), old_of(c))};
}

SPECIALISED total add_triples(triple a, triple b, triple c) {
    const triple ones = add_bits(a.ones, b.ones, c.ones);
    const triple twos = add_bits(a.twos, b.twos, c.twos);
    const vec carry = ones.twos & twos.ones;
    return (total){ones.ones, ones.twos ^ twos.ones, twos.twos ^ carry, twos.twos & carry};
}

/* Conway's rule: the block sums to 3, or to 4 around a living cell. Ten operations, and four that two cells share.
 * The circuit comes from a search for the smallest one; the tests run it on all 512 blocks. */
SPECIALISED vec next_life(triple a, triple b, triple c, vec centre) {
    const vec ones_differ = a.ones ^ b.ones;
    const vec twos_differ = a.twos ^ b.twos;
    const vec odd_or_alive = (ones_differ ^ c.ones) | centre;
    const vec ones_mixed = ones_differ | (b.ones ^ c.ones);
    const vec twos_odd = twos_differ ^ c.twos;
    const vec wrong_remainder = ones_mixed ^ twos_odd;                            /* the sum is 1 or 2, modulo 4 */
    const vec in_range = (a.twos & b.twos) ^ ((a.ones ^ twos_differ) | twos_odd); /* parts 3 and 4 from 0, 7 and 8 */
    return odd_or_alive & ~wrong_remainder & in_range;
}

/* Any birth/survival rule, as a polynomial in the bits of the sum. A coefficient is one of the four functions of the
 * centre, so it costs a load and no logic. */
SPECIALISED vec next_life_like(const rule_logic *logic, vec *of_centre, total sum, vec centre) {
    of_centre[1] = ~centre;
    of_centre[2] = centre;
    vec pair[RULE_TERMS / 2];
    for (ptrdiff_t i = 0; i < RULE_TERMS / 2; i++) {
        pair[i] = of_centre[logic->term[2 * i]] ^ (sum.ones & of_centre[logic->term[2 * i + 1]]);
    }
    const vec below_four = pair[0] ^ (sum.twos & pair[1]);
    const vec from_four = pair[2] ^ (sum.twos & pair[3]);
    return below_four ^ (sum.fours & from_four) ^ (sum.eights & pair[4]);
}

/* The sums include the centre: a living cell with n neighbours has n + 1. */
SPECIALISED cell_vector next_extended(const rule_logic *logic, total living, total old, cell_vector centre) {
    const vec two_or_three = living.twos & ~living.fours;
    const vec four_or_five = living.fours & ~living.twos;
    const vec three = two_or_three & living.ones;
    const vec four = four_or_five & ~living.ones;
    const vec four_old = old.fours & ~(old.twos | old.ones);

    const vec alive = centre.plane[PLANE_LIVING];
    const vec late = centre.plane[PLANE_LATE];
    const vec odd = centre.plane[PLANE_ODD];
    const vec early = alive & ~late;
    const vec to_young = ~(alive | late | odd) & (three | four_old);
    const vec to_middle_aged = early & ~odd & (three | four);
    const vec to_old = early & odd & (three | four_or_five);
    const vec to_old_last = alive & late & ~odd & (two_or_three | four) & splat(logic->old_lingers ? UINT64_MAX : 0);
    const vec still_infected = late & ~alive;

    cell_vector next;
    next.plane[PLANE_LIVING] = to_young | to_middle_aged | to_old | to_old_last;
    next.plane[PLANE_LATE] = to_old | to_old_last | (still_infected & odd);
    next.plane[PLANE_ODD] = to_middle_aged | to_old_last | (still_infected & ~odd);
    return next;
}

/* Pre: kind == rule->logic.kind, and the centre is part of line `a` or `b`. */
SPECIALISED cell_vector next_cells(logic_kind kind, working_rule *rule, line a, line b, line c, cell_vector centre) {
    const total living = add_triples(a.living, b.living, c.living);
    if (kind == LOGIC_EXTENDED) {
        return next_extended(&rule->logic, living, add_triples(a.old, b.old, c.old), centre);
    }
    const vec alive = centre.plane[PLANE_LIVING];
    return (cell_vector){{kind == LOGIC_LIFE ? next_life(a.living, b.living, c.living, alive)
                                             : next_life_like(&rule->logic, rule->of_centre, living, alive)}};
}

#endif
