/* Conway's rule: the block sums to 3, or to 4 around a living cell. Ten operations, and four that two cells share.
 * The circuit comes from a search for the smallest one; the tests try it on all 512 blocks. */
#ifndef GOL_KERNEL_LOGIC_LIFE_H
#define GOL_KERNEL_LOGIC_LIFE_H

#include "kernel/logic/logic.h"

static const plane_layout life_planes = TWO_STATES;

SPECIALISED cell_vector life_next(working_rule *rule, line a, line b, line c, cell_vector centre) {
    (void)rule;
    const vec ones_differ = a.living.ones ^ b.living.ones;
    const vec twos_differ = a.living.twos ^ b.living.twos;
    const vec odd_or_alive = (ones_differ ^ c.living.ones) | centre.plane[0];
    const vec ones_mixed = ones_differ | (b.living.ones ^ c.living.ones);
    const vec twos_odd = twos_differ ^ c.living.twos;
    /* The sum is 1 or 2, modulo 4. */
    const vec wrong_remainder = ones_mixed ^ twos_odd;
    /* Parts 3 and 4 from 0, 7 and 8. */
    const vec in_range = (a.living.twos & b.living.twos) ^ ((a.living.ones ^ twos_differ) | twos_odd);
    return (cell_vector){{odd_or_alive & ~wrong_remainder & in_range}};
}

#endif
