/* Between a rectangle of cells, which lie as a patch's do, and the tiles that it touches. */
#ifndef GOL_GRID_GEOMETRY_WINDOW_H
#define GOL_GRID_GEOMETRY_WINDOW_H

#include "grid/stripe.h"

typedef struct tile_range {
    int64_t tile_row, tile_col, tile_rows, tile_cols;
} tile_range;

/* The part of a rectangle that one tile holds. Word w of a plain_tile is word first_word + w of the rectangle's rows.
 * Invariant: it has at least one cell. */
typedef struct tile_window {
    const stripe_spec *spec;
    tile_shape shape;
    int64_t cols; /* of the rectangle */
    int64_t tile_row, tile_col;
    int64_t top;         /* the rectangle's row that is the tile's first; it may be negative, as may `first_word` */
    int first, end;      /* rows of the tile */
    int64_t left, right; /* columns of the tile */
    int64_t first_word;
    int from_word, to_word; /* those of a plain_tile that the rectangle has */
    int shift;
} tile_window;

/* The stripe's tiles that a rectangle touches. Pre: its rows are the stripe's. */
tile_range tiles_touched(const stripe_spec *spec, tile_shape shape, gol_region where);

/* Post: it has none of the rectangle's rows below the stripe. Pre: the rectangle touches that tile. */
tile_window window_of(const stripe_spec *spec, tile_shape shape, gol_region where, int64_t tile_row, int64_t tile_col);

/* Whether the rectangle's words are 0 wherever they reach into the window. */
bool window_is_dead(const tile_window *window, const uint64_t *words);

/* Whether it is all of its tile. */
bool window_fills_tile(const tile_window *window);

/* Each of these fills `plain` for window_make_tile: from the rectangle's words, or as a soup with the same corner. */
void window_copy(const tile_window *window, const uint64_t *words, plain_tile *plain);
void window_sow(const tile_window *window, soup_recipe recipe, plain_tile *plain);

/* Makes a tile of the window's cells and, around those, the cells of `old`, which may be NULL if the window fills it.
 * Post: whether any cell is not dead. */
bool window_make_tile(const tile_window *window, plain_tile *plain, const uint64_t *old, uint64_t *tile);

/* Adds the window's cells of a tile to the rectangle's words. Pre: they are dead there. */
void window_read(const tile_window *window, const uint64_t *tile, uint64_t *words);

#endif
