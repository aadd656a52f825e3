/* Counts the cells in each state of a compiled rule. */
#ifndef GOL_KERNEL_COMPILED_COUNT_H
#define GOL_KERNEL_COMPILED_COUNT_H

#include "kernel/loops/counter.h"

/* Its planes are the bits of a state. It is cheaper to count the cells that have all of a set of planes than those that
 * have just these. Such a set is a number too, and below the rule's states if any cell has it. */
typedef struct plane_sets {
    int states;
    counted_pair pair;
    const uint64_t *own;
    bool is_found[MAX_STATES];
    bit_counter of[MAX_STATES]; /* where it is found */
} plane_sets;

/* The cells of two word columns of a tile that have a set. */
typedef struct picked_cells {
    _Alignas(CACHE_LINE) uint64_t room[2][COLUMN_WORDS];
    const uint64_t *of[2]; /* in `room`, or in the pair */
} picked_cells;

/* Counts the cells of a set whose highest plane is `last`, and of each that has higher ones too. */
static void count_sets(plane_sets *sets, int set, int last, const picked_cells *cells) {
    if (!sets->is_found[set]) {
        sets->is_found[set] = true;
        counter_clear(&sets->of[set]);
    }
    counter_add(&sets->of[set], cells->of[0], cells->of[1], sets->own);
    for (int plane = last + 1; set + (1 << plane) < sets->states; plane++) {
        picked_cells fewer;
        vec any = splat(0);
        for (int side = 0; side < 2; side++) {
            const uint64_t *const so_far = cells->of[side];
            const uint64_t *const words = sets->pair.of[side] + plane * sets->pair.plane_stride;
#pragma GCC unroll 8
            for (ptrdiff_t at = 0; at < COLUMN_WORDS; at += LANES) {
                const vec both = get(so_far + at) & get(words + at);
                any |= both;
                put(fewer.room[side] + at, both);
            }
            fewer.of[side] = fewer.room[side];
        }
        if (!is_zero(any)) {
            count_sets(sets, set + (1 << plane), plane, &fewer);
        }
    }
}

/* Counts the tile at `row`.
 * Post: sums[(s - 1) * stride + lane] has the cells that are shown as s. */
static void count_numbered(const tile_batch *batch, const gol_ruleset *rule, int row, ptrdiff_t stride,
                           uint64_t *sums) {
    plane_sets sets; /* most of it is never used */
    sets.own = batch->own;
    sets.states = rule->states;
    memset(sets.is_found, 0, (size_t)rule->states);
    for (int word = 0; word < batch->shape.words; word += 2) {
        pair_room room;
        sets.pair = own_pair_at(batch, word, row, &room);
        for (int plane = 0; 1 << plane < rule->states; plane++) {
            picked_cells cells;
            cells.of[0] = sets.pair.of[0] + plane * sets.pair.plane_stride;
            cells.of[1] = sets.pair.of[1] + plane * sets.pair.plane_stride;
            count_sets(&sets, 1 << plane, plane, &cells);
        }
    }
    vec counts[MAX_STATES];
    for (int set = 1; set < rule->states; set++) {
        counts[set] = sets.is_found[set] ? counter_total(&sets.of[set], batch->own) : splat(0);
    }
    /* By inclusion and exclusion, one plane at a time, each count loses the cells that have other planes as well. */
    for (int plane = 1; plane < rule->states; plane *= 2) {
        for (int set = (plane + 1) | plane; set < rule->states; set = (set + 1) | plane) {
            counts[set - plane] -= counts[set];
        }
    }
    for (int state = 1; state < rule->states; state++) {
        uint64_t *const sum = sums + (rule_shown_as(rule, state) - 1) * stride;
        put(sum, state < rule->shown_states ? counts[state] : counts[state] + get(sum));
    }
}

#endif
