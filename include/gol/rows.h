/* Cells as they travel between files, games and callers: blocks of whole rows, or patches, in plain bit order. */
#ifndef GOL_ROWS_H
#define GOL_ROWS_H

#include <gol/status.h>

#include <stdint.h>

#define GOL_MAX_SIDE INT64_C(2147483647)

/* How many cells life on the plane may go beyond each side of its first frame. */
#define GOL_PLANE_REACH (INT64_C(1) << 30)

/* The states of the extended rule; those from 5 on are as its default parameters number them. Two-state rules use the
 * first two. */
typedef enum gol_state {
    GOL_DEAD = 0,
    GOL_ALIVE = 1,
    GOL_YOUNG = 1,
    GOL_MIDDLE_AGED = 2,
    GOL_OLD = 3,
    GOL_INFECTED = 4,   /* infected in this generation */
    GOL_OLD_LAST = 5,   /* old, in its last generation */
    GOL_INFECTED_1 = 6, /* infected one generation ago */
    GOL_INFECTED_2 = 7  /* infected two generations ago */
} gol_state;

/* Rows first..first + count - 1 of a grid. Bit p of the state in column c of the block's row r is bit c % 64 of
 * words[(r * planes + p) * gol_row_words(cols) + c / 64].
 * Invariant: `count` and `cols` are positive, `planes` is the rule's, and the bits past `cols` are 0. */
typedef struct gol_rows {
    int64_t first, count, cols;
    int planes;
    uint64_t *words;
} gol_rows;

/* A rectangle of cells. Only on the plane can its corner be negative.
 * Invariant: both sides are positive; or all four numbers are 0, where a call says that it may be empty. */
typedef struct gol_region {
    int64_t row, col, rows, cols;
} gol_region;

/* A rectangle of cells with their states, which lie as in a gol_rows of that many columns. Patches may leave out empty
 * space. A sequence of them is *in order* if each has the same rows as the one before and lies to its right, or lies
 * wholly below it.
 * Invariant: the region's `col` is a multiple of 64, `planes` is the rule's, and the bits past its columns are 0. */
typedef struct gol_patch {
    gol_region region;
    int planes;
    uint64_t *words;
} gol_patch;

/* Takes a patch, which is valid only during the call. */
typedef gol_status gol_patch_sink(void *context, const gol_patch *patch, gol_error *error);

/* Passes patches to `sink`, in order, until they have held every cell that is not dead; or returns its failure. */
typedef gol_status gol_patch_source(void *context, gol_patch_sink *sink, void *sink_context, gol_error *error);

/* Fills a block that arrives all dead. Blocks are asked for from the top down, without gaps. */
typedef gol_status gol_row_source(void *context, const gol_rows *rows, gol_error *error);

/* Takes a block, which is valid only during the call. */
typedef gol_status gol_row_sink(void *context, const gol_rows *rows, gol_error *error);

/* The words in one plane of one row. Pre: cols >= 0. */
static inline int64_t gol_row_words(int64_t cols) { return (cols + 63) / 64; }

/* Finds one plane of one of the block's rows. Pre: 0 <= row < rows->count and 0 <= plane < rows->planes. */
static inline uint64_t *gol_rows_plane(const gol_rows *rows, int64_t row, int plane) {
    return rows->words + (row * rows->planes + plane) * gol_row_words(rows->cols);
}

/* The same for a patch, whose rows count from its first. */
static inline uint64_t *gol_patch_plane(const gol_patch *patch, int64_t row, int plane) {
    return patch->words + (row * patch->planes + plane) * gol_row_words(patch->region.cols);
}

#endif
