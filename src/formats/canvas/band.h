/* A few rows of a grid of any width, of which only the columns of words that hold a cell take time and memory. */
#ifndef GOL_FORMATS_CANVAS_BAND_H
#define GOL_FORMATS_CANVAS_BAND_H

#include "rule/rule.h"

#include <gol/rows.h>

enum { BAND_ROWS = 32 };

/* An occupied column of words, and where its cells are kept. */
typedef struct band_column {
    uint32_t word, index;
} band_column;

/* Starts with `planes`, and else zeros.
 * Invariant: `slots` is a hash table of 2 * capacity places, each 0 or a column's index + 1; unused cells are dead. */
typedef struct sparse_band {
    int planes;
    uint32_t count, capacity;
    band_column *columns;
    uint32_t *slots;
    uint64_t *cells;
    uint32_t latest;         /* the index that was last asked for */
    bool is_short_of_memory; /* cells then go to `overflow`, and band_drain fails */
    uint64_t overflow[BAND_ROWS * MAX_PLANES];
} sparse_band;

/* As band_cells, by a search. */
uint64_t *band_find(sparse_band *band, int64_t word);

/* The cells in one column of words: a word for each plane of each row. A dense row needs no search, as it meets the
 * columns in the order in which the row above has made them. Post: earlier results are void. */
static inline uint64_t *band_cells(sparse_band *band, int64_t word) {
    for (uint32_t index = band->latest; index < band->count && index <= band->latest + 1; index++) {
        if (band->columns[index].word == word) {
            band->latest = index;
            return band->cells + (size_t)index * BAND_ROWS * (size_t)band->planes;
        }
    }
    return band_find(band, word);
}

/* Passes the cells to `sink`, in patches that are in order. `rows` is the band's place in the grid, at its full width.
 * Post: the band is empty; or it can only be freed, after the sink's failure or GOL_NO_MEMORY. */
gol_status band_drain(sparse_band *band, gol_region rows, gol_patch_sink *sink, void *context, gol_error *error);

void band_free(sparse_band *band);

#endif
