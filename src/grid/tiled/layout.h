/* How a stripe is cut into tiles. They lie in tile rows and tile columns, and a few tile rows are a band. */
#ifndef GOL_GRID_TILED_LAYOUT_H
#define GOL_GRID_TILED_LAYOUT_H

#include "grid/stripe.h"

enum { MAX_BAND_TILES = 14 }; /* with a neighbour at each end, a band's tile column fits a 16-bit mask */

/* `shape` and `tile_cols` follow from the grid's columns, edges and planes alone, so they are the same on every rank
 * and CPU. Invariant: the tiles cover the stripe, the bands cover the tile rows, and threads >= 1. */
typedef struct tile_layout {
    tile_shape shape;
    int64_t cols, tile_cols;
    int64_t rows, tile_rows;
    int64_t band_tiles, bands;
    int threads;
} tile_layout;

/* Where a column of cells lies in the words of a batch's lane. */
typedef struct column_place {
    int word, bit;
} column_place;

/* Chooses the shape that covers the width of the spec's grid with the least work. */
tile_shape tile_shape_of(const stripe_spec *spec);

/* Chooses the layout with the least work for the spec's grid, threads and cache. Pre: `spec` is valid. */
tile_layout layout_of(const stripe_spec *spec);

static inline int64_t tile_count(const tile_layout *layout) { return layout->tile_rows * layout->tile_cols; }

static inline int64_t tile_index(const tile_layout *layout, int64_t tile_row, int64_t tile_col) {
    return tile_row * layout->tile_cols + tile_col;
}

/* The words in `depth` rows of one tile column. */
static inline int64_t halo_words(const tile_layout *layout, int depth) {
    return (int64_t)layout->shape.planes * layout->shape.words * depth;
}

/* The rows of a batch that holds a band's tiles and a halo on each side. */
int batch_height(const tile_layout *layout);

/* Finds `col`, which may lie outside the grid, in a tile column or its margins.
 * Post: whether they hold it; if so *place says where. */
bool layout_place(const tile_layout *layout, int64_t tile_col, int64_t col, column_place *place);

/* The bits of a tile column's word that are its own cells of the grid. */
uint64_t layout_own_bits(const tile_layout *layout, int64_t tile_col, int word);

#endif
