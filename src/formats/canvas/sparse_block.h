/* A few rows of a grid of any width, of which only the columns of words that hold a cell take time and memory. */
#ifndef GOL_FORMATS_CANVAS_SPARSE_BLOCK_H
#define GOL_FORMATS_CANVAS_SPARSE_BLOCK_H

#include "rule/rule.h"

#include <gol/rows.h>

enum { SPARSE_ROWS = 32 };

/* An occupied column of words, and where its cells are kept. */
typedef struct sparse_column {
    uint32_t word, index;
} sparse_column;

/* Starts with `planes`, and else zeros.
 * Invariant: `slots` is a hash table of 2 * capacity places, each 0 or a column's index + 1; unused cells are dead. */
typedef struct sparse_block {
    int planes;
    uint32_t count, capacity;
    sparse_column *columns;
    uint32_t *slots;
    uint64_t *cells;
    uint32_t latest;         /* the index that was last asked for */
    bool is_short_of_memory; /* cells then go to `overflow`, and sparse_drain fails */
    uint64_t overflow[SPARSE_ROWS * MAX_PLANES];
} sparse_block;

/* As sparse_cells, by a search. */
uint64_t *sparse_find(sparse_block *sparse, int64_t word);

/* The cells in one column of words: a word for each plane of each row. A dense row needs no search, as it meets the
 * columns in the order in which the row above has made them. Post: earlier results are void. */
static inline uint64_t *sparse_cells(sparse_block *sparse, int64_t word) {
    for (uint32_t index = sparse->latest; index < sparse->count && index <= sparse->latest + 1; index++) {
        if (sparse->columns[index].word == word) {
            sparse->latest = index;
            return sparse->cells + (size_t)index * SPARSE_ROWS * (size_t)sparse->planes;
        }
    }
    return sparse_find(sparse, word);
}

/* Passes the cells to `sink`, in patches that are in order. `rows` is the sparse block's place in the grid, at its full
 * width. Post: the sparse block is empty; or it can only be freed, after the sink's failure or GOL_NO_MEMORY. */
gol_status sparse_drain(sparse_block *sparse, gol_region rows, gol_patch_sink *sink, void *context, gol_error *error);

void sparse_free(sparse_block *sparse);

#endif
