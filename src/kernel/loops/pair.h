/* One generation of two word columns. This is where the time goes. */
#ifndef GOL_KERNEL_LOOPS_PAIR_H
#define GOL_KERNEL_LOOPS_PAIR_H

#include "kernel/logic/all.h"
#include "kernel/loops/fetch.h"

/* Which ends of the row a pair of word columns is at. There the neighbouring word comes from the other end: the last
 * word, one bit up, lies west of the first, and the first, one bit down, lies east of the last. */
typedef enum pair_place {
    PAIR_INNER = 0,
    PAIR_FIRST = 1,
    PAIR_LAST = 2,
    PAIR_ONLY = PAIR_FIRST | PAIR_LAST,
    PAIR_OF_PANEL = 4 /* at the ends, its neighbours are made for it */
} pair_place;

/* Two word columns to advance, their neighbours, and where their results go. */
typedef struct column_pair {
    const uint64_t *west, *left, *right, *east;
    uint64_t *next_left, *next_right;
    uint64_t *facts;
    const uint64_t *west_keep;
    ptrdiff_t plane_stride, west_stride, east_stride; /* from one plane to the next */
    vec *count;                                       /* NULL, or gains the popcount of the results' plane 0 */
} column_pair;

/* What one loop down the rows makes. A logic with two kinds of sums is too large for most CPUs' registers, so it takes
 * three: the facts of both columns, and then the cells of each. */
typedef enum loop_job { MAKE_LEFT = 1, MAKE_RIGHT = 2, MAKE_BOTH = MAKE_LEFT | MAKE_RIGHT, MAKE_FACTS = 7 } loop_job;

/* With three-input gates all three fit one loop, and a row's cells can wait in registers until they are centres. */
#ifdef TERNARY
static const bool has_spare_registers = true;
#else
static const bool has_spare_registers = false;
#endif

/* The constants of a loop. */
typedef struct loop_kind {
    logic_kind logic;
    pair_place place;
    loop_job job;
} loop_kind;

/* The sums of one row, around the left column and around the right one, and what was summed in those two. */
typedef struct pair_sums {
    triple left, right;
    vec in_left, in_right;
} pair_sums;

SPECIALISED vec summed_at(loop_kind loop, const uint64_t *words, ptrdiff_t plane_stride) {
    return loop.job == MAKE_FACTS ? also_summed(loop.logic, get_cells(loop.logic, words, plane_stride)) : get(words);
}

SPECIALISED pair_sums add_row(loop_kind loop, column_pair pair, ptrdiff_t at) {
    const vec west = summed_at(loop, pair.west + at, pair.west_stride);
    const vec left = summed_at(loop, pair.left + at, pair.plane_stride);
    const vec right = summed_at(loop, pair.right + at, pair.plane_stride);
    const vec east = summed_at(loop, pair.east + at, pair.east_stride);
    return (pair_sums){add_bits(left, right, loop.place & PAIR_FIRST ? west << 1 & get(pair.west_keep) : west),
                       add_bits(right, left, loop.place & PAIR_LAST ? east >> 1 : east), left, right};
}

/* Where a loop is, and what it keeps from turn to turn. */
typedef struct loop_state {
    ptrdiff_t at;
    pair_sums upper;
    carried_sums left, right;
    tile_fetch fetch;
} loop_state;

/* One of a turn's two rows. */
typedef struct turn_row {
    ptrdiff_t at;
    pair_sums sums;
    uint64_t *facts;
} turn_row;

SPECIALISED void finish_cells(loop_kind loop, working_rule *rule, column_pair pair, loop_job side, turn_row row,
                              block_sums sums) {
    const bool is_right = side == MAKE_RIGHT;
    uint64_t *const fact = row.facts + (is_right ? LANES : 0);
    if (loop.job == MAKE_FACTS) {
        put(fact, fact_of(loop.logic, sums));
    } else if (loop.job & side) {
        cell_vector centre = get_cells(loop.logic, (is_right ? pair.right : pair.left) + row.at, pair.plane_stride);
        if (has_spare_registers) {
            centre.plane[0] = is_right ? row.sums.in_right : row.sums.in_left;
        }
        const cell_vector next =
            next_cells(loop.logic, rule, sums, centre, has_fact(loop.logic) ? get(fact) : splat(0));
        put_cells(loop.logic, (is_right ? pair.next_right : pair.next_left) + row.at, pair.plane_stride, next);
        if (pair.count != NULL) {
            *pair.count += popcount(next.plane[0]);
        }
    }
}

/* Two rows, so that partial sums serve two cells. Each job takes them in the order that needs the fewest registers.
 * `facts` is uint64_t[2][2][LANES], for those rows of the two columns. */
SPECIALISED void take_turn(loop_kind loop, working_rule *rule, column_pair pair, uint64_t *facts, loop_state *state) {
    if (loop.place != PAIR_ONLY && loop.place != PAIR_OF_PANEL) {
        fetch_line(&state->fetch);
    }
    const bool by_columns = loop.job == MAKE_BOTH && !has_spare_registers;
    const turn_row upper = {state->at, state->upper, facts};
    const turn_row lower = {upper.at + LANES, add_row(loop, pair, upper.at + LANES), facts + 2L * LANES};
    finish_cells(loop, rule, pair, MAKE_LEFT, upper, first_block(state->left, lower.sums.left));
    if (!by_columns) {
        finish_cells(loop, rule, pair, MAKE_RIGHT, upper, first_block(state->right, lower.sums.right));
    }
    const pair_sums below = add_row(loop, pair, lower.at + LANES);
    finish_cells(loop, rule, pair, MAKE_LEFT, lower, second_block(&state->left, lower.sums.left, below.left));
    if (by_columns) {
        finish_cells(loop, rule, pair, MAKE_RIGHT, upper, first_block(state->right, lower.sums.right));
    }
    finish_cells(loop, rule, pair, MAKE_RIGHT, lower, second_block(&state->right, lower.sums.right, below.right));
    state->upper = below;
    state->at += 2L * LANES;
}

SPECIALISED loop_state start_loop(loop_kind loop, column_pair pair, row_span rows, tile_fetch fetch) {
    const ptrdiff_t first = (ptrdiff_t)rows.first * LANES;
    const pair_sums above = add_row(loop, pair, first - LANES);
    const pair_sums upper = add_row(loop, pair, first);
    return (loop_state){first, upper, carry_sums(above.left, upper.left), carry_sums(above.right, upper.right), fetch};
}

SPECIALISED void run_loop(loop_kind loop, working_rule *rule, column_pair pair, row_span rows, tile_fetch fetch) {
    const ptrdiff_t end = (ptrdiff_t)rows.end * LANES;
    loop_state state = start_loop(loop, pair, rows, fetch);
#ifdef TERNARY
    /* Its gates overwrite their operands, and only after two turns is each sum back in the same register. */
    while (loop.logic == LOGIC_LIFE && state.at + 4L * LANES <= end) {
        take_turn(loop, rule, pair, pair.facts, &state);
        take_turn(loop, rule, pair, pair.facts, &state);
    }
#endif
    while (state.at < end) {
        take_turn(loop, rule, pair, pair.facts + 2 * state.at, &state);
    }
}

/* The loops for the facts and for the cells in step, so that the columns pass through the nearest cache only once. */
SPECIALISED void run_joined_loops(logic_kind kind, pair_place place, working_rule *rule, column_pair pair,
                                  row_span rows, tile_fetch fetch) {
    const loop_kind for_facts = {kind, place, MAKE_FACTS};
    const loop_kind for_cells = {kind, place, MAKE_BOTH};
    loop_state of_facts = start_loop(for_facts, pair, rows, fetch);
    loop_state of_cells = start_loop(for_cells, pair, rows, fetch_part(fetch, 1));
    while (of_cells.at < (ptrdiff_t)rows.end * LANES) {
        uint64_t facts[4 * LANES];
        take_turn(for_facts, rule, pair, facts, &of_facts);
        take_turn(for_cells, rule, pair, facts, &of_cells);
    }
}

SPECIALISED int loops_of(logic_kind kind) { return !has_fact(kind) ? 1 : has_spare_registers ? 2 : 3; }

SPECIALISED void sweep_pair(logic_kind kind, pair_place place, working_rule *rule, column_pair pair, row_span rows,
                            tile_fetch fetch) {
    if (loops_of(kind) == 1) {
        run_loop((loop_kind){kind, place, MAKE_BOTH}, rule, pair, rows, fetch);
    } else if (loops_of(kind) == 2) {
        run_joined_loops(kind, place, rule, pair, rows, fetch);
    } else {
        run_loop((loop_kind){kind, place, MAKE_FACTS}, rule, pair, rows, fetch);
        run_loop((loop_kind){kind, place, MAKE_LEFT}, rule, pair, rows, fetch_part(fetch, 1));
        run_loop((loop_kind){kind, place, MAKE_RIGHT}, rule, pair, rows, fetch_part(fetch, 2));
    }
}

#endif
