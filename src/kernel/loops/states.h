/* Counts the cells of two word columns by the states that a logic shows. */
#ifndef GOL_KERNEL_LOOPS_STATES_H
#define GOL_KERNEL_LOOPS_STATES_H

#include "kernel/logic/all.h"
#include "kernel/loops/counter.h"

/* Whether the cells that are shown as that state lie in plane 0. */
SPECIALISED bool is_in_first_plane(logic_kind kind, int state) { return (layout_for(kind)->shown[state].set & 1) != 0; }

/* The counter of state 1 gets all of plane 0, which needs no test. */
SPECIALISED vec counted_for(logic_kind kind, int state, cell_vector cells) {
    return state == 1 ? cells.plane[0] : cells_where(layout_for(kind)->shown[state], cells);
}

/* One loop reads each row once for all states. It has registers only for their two lowest digits, and leaves the
 * carries, a quarter as many as the rows, for the others. */
SPECIALISED void count_states(logic_kind kind, counted_pair pair, const uint64_t *own, bit_counter *counters) {
    _Alignas(CACHE_LINE) uint64_t carries[LOGIC_STATES][COLUMN_WORDS / 2];
    vec low[LOGIC_STATES][2];
#pragma GCC unroll 8
    for (int state = 1; state < states_shown(kind); state++) {
        low[state][0] = counters[state].digit[0];
        low[state][1] = counters[state].digit[1];
    }
    for (ptrdiff_t at = 0; at < COLUMN_WORDS; at += 2L * LANES) {
        cell_vector cells[2][2] = {0};
        for (ptrdiff_t side = 0; side < 2; side++) {
            for (int plane = 0; plane < planes_of(kind); plane++) {
                cells[side][0].plane[plane] = get_once(pair.of[side] + plane * pair.plane_stride + at);
                cells[side][1].plane[plane] = get_once(pair.of[side] + plane * pair.plane_stride + at + LANES);
            }
        }
#pragma GCC unroll 8
        for (int state = 1; state < states_shown(kind); state++) {
            const bit_pair left = pair_of(counted_for(kind, state, cells[0][0]), counted_for(kind, state, cells[0][1]));
            const bit_pair right =
                pair_of(counted_for(kind, state, cells[1][0]), counted_for(kind, state, cells[1][1]));
            put(carries[state] + at / 2, add_pair(&low[state][1], add_pairs(&low[state][0], left, right)));
        }
    }
#pragma GCC unroll 8
    for (int state = 1; state < states_shown(kind); state++) {
        bit_counter held = counters[state];
        held.digit[0] = low[state][0];
        held.digit[1] = low[state][1];
        const vec overflow = add_pair(held.digit + 5, add_16_rows(held.digit + 2, carries[state]));
        held.overflows += count_in_bytes(overflow & get(own));
        counters[state] = held;
    }
}

/* It is long, so all callers share one copy for each logic. */
#define COUNT_FUNCTION(ID, name) \
    __attribute__((noinline)) static void count_states_##name( \
        const uint64_t *left, const uint64_t *right, ptrdiff_t stride, const uint64_t *own, bit_counter *counters) { \
        count_states(LOGIC_##ID, (counted_pair){{left, right}, stride}, own, counters); \
    }
RULE_LOGICS(COUNT_FUNCTION)

/* Adds a pair to each shown state's counter. */
SPECIALISED void count_pair(logic_kind kind, counted_pair pair, const uint64_t *own, bit_counter *counters) {
    if (states_shown(kind) == 2) {
        counter_add(&counters[1], pair.of[0], pair.of[1], own);
        return;
    }
#define COUNT_STATES(ID, name) \
    if (kind == LOGIC_##ID) { \
        count_states_##name(pair.of[0], pair.of[1], pair.plane_stride, own, counters); \
    }
    RULE_LOGICS(COUNT_STATES)
}

#endif
