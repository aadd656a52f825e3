/* How a stripe is cut into tiles. They lie in tile rows and tile columns, and a few tile rows are a band. */
#ifndef GOL_GRID_GEOMETRY_LAYOUT_H
#define GOL_GRID_GEOMETRY_LAYOUT_H

#include "grid/stripe.h"

/* `shape` and `tile_cols` follow from the grid's columns, edges, planes and `width` alone, so they are the same
 * on every rank and CPU. Invariant: the tiles cover the stripe, the bands cover the tile rows, and threads >= 1. */
typedef struct tile_layout {
    tile_shape shape;
    int64_t cols, tile_cols;
    int64_t rows, tile_rows;
    int64_t band_tiles, bands;
    int threads;
} tile_layout;

/* Completes a spec but for its storage, as stripe_choose_storage does. Post: what it adds holds in every width. */
void layout_plan_passes(stripe_spec *spec, bool is_alone, int64_t shortest);

/* Chooses the shape that covers the width of the spec's grid with the least work. */
tile_shape tile_shape_of(const stripe_spec *spec);

/* Chooses the layout with the least work for the spec's grid, threads and cache. Pre: `spec` is valid. */
tile_layout layout_of(const stripe_spec *spec);

/* The `packing` of a storage whose tiles have that shape. */
static inline uint64_t layout_packing(const stripe_spec *spec, tile_shape shape) {
    return (uint64_t)spec->samples_by_count << 15 | (uint64_t)shape.margin << 8 | (uint64_t)shape.words;
}

/* The sample is the grid's rows with this remainder by TILE_ROWS: one in each tile, wherever the stripe starts. */
enum { SAMPLED_ROW = TILE_ROWS / 2 };

/* That row of each of the stripe's tiles. */
static inline int sampled_row(const stripe_spec *spec) {
    return (int)((uint64_t)(SAMPLED_ROW - spec->first_row) % TILE_ROWS);
}

/* What a tile's sample of that row of the grid is multiplied by. A count is not keyed by its tile column, so that a
 * row's parts add up alike in any width. */
static inline uint64_t sample_key(const stripe_spec *spec, int64_t row, int64_t tile_col) {
    return key_of((uint64_t)row << 32 | (spec->samples_by_count ? 0 : (uint64_t)tile_col)) | 1;
}

/* The seed of the key with which a tile column's part of that row of the grid goes into a fingerprint. */
static inline uint64_t row_key_seed(int64_t row, int64_t tile_col) {
    return key_of((uint64_t)tile_col) + (uint64_t)row * row_key_step;
}

static inline int64_t tile_count(const tile_layout *layout) { return layout->tile_rows * layout->tile_cols; }

/* The tiles of a band that are in the stripe, as bits. */
static inline unsigned band_mask(const tile_layout *layout, int64_t band) {
    return (unsigned)low_bits(min64(layout->tile_rows - band * layout->band_tiles, layout->band_tiles));
}

/* How many of a whole grid's tiles, or bands, a game is likely to hold soon. */
static inline int64_t likely_blocks(const stripe_spec *spec, int64_t all) {
    enum { A_SMALL_PATTERN = 32 };
    return spec->is_dense ? all : min64(all, A_SMALL_PATTERN);
}

/* The rows of a batch that holds a band's tiles and a halo on each side. */
int batch_height(const tile_layout *layout);

/* Finds `col`, which may lie outside the grid, in a tile column or its margins.
 * Post: whether they hold it; if so *place says where. */
bool layout_place(const tile_layout *layout, int64_t tile_col, int64_t col, column_place *place);

/* The bits of a tile's word that hold its first `cols` columns. Pre: cols >= 0. */
static inline uint64_t bits_before(tile_shape shape, int64_t cols, int word) {
    const int64_t bits = cols >= tile_width(shape) ? tile_bits(shape) : divide_up(max64(cols - word, 0), shape.words);
    return low_bits(bits) << shape.margin;
}

/* The bits of a tile column's word that are its own cells of the grid. */
static inline uint64_t layout_own_bits(const tile_layout *layout, int64_t tile_col, int word) {
    return bits_before(layout->shape, layout->cols - tile_col * tile_width(layout->shape), word);
}

#endif
