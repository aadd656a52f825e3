/* A whole grid with a byte for each cell, which a subject's model plays. */
#ifndef GOL_BENCH_KERNELS_BOARD_H
#define GOL_BENCH_KERNELS_BOARD_H

#include "subjects.h"

enum { BOARD_CELLS = 64 * 4096 };

/* Invariant: rows * cols <= BOARD_CELLS. */
typedef struct board {
    const subject *played;
    int rows, cols;
    bool wraps;
    uint8_t cells[BOARD_CELLS];
} board;

/* Post: it is dead outside the grid. Pre: neither is negative. */
static inline int board_cell(const board *self, int row, int col) {
    return row < self->rows && col < self->cols ? self->cells[row * self->cols + col] : 0;
}

/* Draws the cells that lie at least `frame` inside the edges. Pre: *self has its first four members, and else zeros. */
void board_fill(board *self, int frame, uint64_t seed);

/* Plays so many generations. */
void board_play(board *self, int generations);

/* Whether counts[s - 1] is the number of cells that are shown as s, for every state after 0. */
bool board_has_counts(const board *self, const uint64_t *counts);

#endif
