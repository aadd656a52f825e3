/* A two-state game on the unbounded plane, as a sorted list of its living cells. It shares no code with the engine. */
#ifndef GOL_TESTS_CELL_SET_H
#define GOL_TESTS_CELL_SET_H

#include <gol/rows.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct set_cell {
    int64_t row, col;
} set_cell;

/* All zeros is an empty one. Invariant, but between cell_set_add and cell_set_sort: the cells are in reading order, and
 * each is there once. */
typedef struct cell_set {
    set_cell *cells;
    size_t count, capacity;
} cell_set;

void cell_set_add(cell_set *set, int64_t row, int64_t col);
void cell_set_sort(cell_set *set);
void cell_set_free(cell_set *set);

cell_set cell_set_copy(const cell_set *set);
bool cell_set_equals(const cell_set *a, const cell_set *b);

/* Plays one generation. Bit n of `birth` and `survival` is for n neighbours. Pre: there is no birth on 0. */
void cell_set_step(cell_set *set, unsigned birth, unsigned survival);

/* The smallest rectangle that holds the cells and `start`, which may be empty. */
gol_region cell_set_around(const cell_set *set, gol_region start);

/* The public checksum of a frame that holds them all. */
uint64_t cell_set_checksum(const cell_set *set, gol_region frame);

#endif
