/* Every rule's logic behind one set of calls. Each takes `kind` as a constant, so only that logic's code is left. */
#ifndef GOL_KERNEL_LOGIC_ALL_H
#define GOL_KERNEL_LOGIC_ALL_H

#include "kernel/logic/extended.h"
#include "kernel/logic/life.h"
#include "kernel/logic/life_like.h"

SPECIALISED const plane_layout *layout_for(logic_kind kind) {
#define LAYOUT_OF(ID, name) kind == LOGIC_##ID ? &name##_planes:
    return RULE_LOGICS(LAYOUT_OF) NULL;
}

/* The cells of the next generation. Pre: kind == rule->logic.kind, the sums are of plane 0, and `fact` is fact_of. */
SPECIALISED cell_vector next_cells(logic_kind kind, working_rule *rule, block_sums sums, cell_vector centre, vec fact) {
#define NEXT_OF(ID, name) kind == LOGIC_##ID ? name##_next(rule, sums, centre, fact):
    return RULE_LOGICS(NEXT_OF) centre;
}

SPECIALISED int planes_of(logic_kind kind) { return layout_for(kind)->planes; }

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

/* Whether the logic shows such a state, other than 0. */
SPECIALISED bool is_shown(logic_kind kind, int state) {
    return (layout_for(kind)->shown[state].set | layout_for(kind)->shown[state].any) != 0;
}

/* How many it shows, with 0. */
SPECIALISED int states_shown(logic_kind kind) {
    int states = 1;
#pragma GCC unroll 8
    for (int state = 1; state < LOGIC_STATES; state++) {
        states += is_shown(kind, state);
    }
    return states;
}

/* The cells that pass a test. */
SPECIALISED vec cells_where(plane_test test, cell_vector cells) {
    vec all = ~splat(0);
    vec any = test.any == 0 ? all : splat(0);
#pragma GCC unroll 8
    for (int plane = 0; plane < LOGIC_PLANES; plane++) {
        all &= test.set >> plane & 1 ? cells.plane[plane] : test.clear >> plane & 1 ? ~cells.plane[plane] : all;
        any |= test.any >> plane & 1 ? cells.plane[plane] : any;
    }
    return all & any;
}

SPECIALISED bool has_fact(logic_kind kind) { return layout_for(kind)->also_summed != 0; }

/* Whether a cell's neighbours read that plane. */
SPECIALISED bool is_summed(logic_kind kind, int plane) {
    return ((1 | layout_for(kind)->also_summed) >> plane & 1) != 0;
}

/* The cells that are also summed. */
SPECIALISED vec also_summed(logic_kind kind, cell_vector cells) {
    return cells_where((plane_test){.set = layout_for(kind)->also_summed}, cells);
}

/* What the logic needs to know of their sums. */
SPECIALISED vec fact_of(logic_kind kind, block_sums sums) {
    return has_fact(kind) ? layout_for(kind)->fact(sums) : splat(0);
}

#endif
