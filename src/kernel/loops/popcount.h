/* Counts cells with an instruction that only some of a kernel's CPUs have. It takes as many operations as the adders of
 * counter.h, but they have fewer operands, and any number of rows will do. */
#ifndef GOL_KERNEL_LOOPS_POPCOUNT_H
#define GOL_KERNEL_LOOPS_POPCOUNT_H

#include "kernel/loops/states.h"

/* Adds those rows of a pair to totals[state], in each lane, as count_pair would count them. Pre: has_popcount(). */
SPECIALISED void popcount_pair(logic_kind kind, counted_pair pair, row_span rows, vec *totals) {
    vec sums[LOGIC_STATES][2];
#pragma GCC unroll 8
    for (int state = 1; state < states_shown(kind); state++) {
        sums[state][0] = totals[state];
        sums[state][1] = splat(0);
    }
#pragma GCC unroll 2
    for (ptrdiff_t at = (ptrdiff_t)rows.first * LANES; at < (ptrdiff_t)rows.end * LANES; at += LANES) {
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            cell_vector cells = {0};
            for (int plane = 0; plane < planes_of(kind); plane++) {
                cells.plane[plane] = get_once(pair.of[side] + plane * pair.plane_stride + at);
            }
#pragma GCC unroll 8
            for (int state = 1; state < states_shown(kind); state++) {
                sums[state][side] += popcount(counted_for(kind, state, cells));
            }
        }
    }
#pragma GCC unroll 8
    for (int state = 1; state < states_shown(kind); state++) {
        totals[state] = sums[state][0] + sums[state][1];
    }
}

#endif
