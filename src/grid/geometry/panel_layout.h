/* How a stripe is cut into panels: whole rows, one panel below another. */
#ifndef GOL_GRID_GEOMETRY_PANEL_LAYOUT_H
#define GOL_GRID_GEOMETRY_PANEL_LAYOUT_H

#include "grid/stripe.h"

/* With longer rows, or more bits in all their planes, a slice would not stay in the cache. */
enum { MOST_PANEL_COLS = 1 << 16, MOST_PANEL_ROW_BITS = 1 << 17 };

/* `shape.tile` and `tile_cols` follow from the grid's columns and planes alone, so they are the same on every rank and
 * CPU. Invariant: `panels` is a multiple of `threads`, and each has at least one row. */
typedef struct panel_layout {
    panel_shape shape;
    int lanes;
    int tile_cols; /* a multiple of MAX_LANES, so the last few may lie beyond the grid */
    int64_t rows, panels;
    int threads;
    int slice_rows; /* so many stay in the cache for a whole pass; at least MAX_DEPTH, and even */
} panel_layout;

/* A row of a stripe or its halos fits 32 bits. */
enum { MOST_PANEL_GRID_ROWS = 1 << 30 };

/* Panels keep all beyond the last column dead, and have no sweep for a compiled rule. */
static inline bool panels_take_rule(const gol_ruleset *rule) {
    return !rule->makes_life_from_nothing && rule->logic.kind != LOGIC_COMPILED;
}

/* They take their samples by count. */
static inline bool panels_can_play(const stripe_spec *spec) {
    return spec->samples_by_count && panels_take_rule(spec->rule) && spec->grid_rows <= MOST_PANEL_GRID_ROWS &&
           spec->cols <= MOST_PANEL_COLS && spec->cols * spec->rule->planes <= MOST_PANEL_ROW_BITS;
}

/* Chooses the layout with the least work for the spec's grid, threads and cache. Pre: panels_can_play. */
panel_layout panel_layout_of(const stripe_spec *spec);

/* In steps of a word, for one plane of a row in tiles of so many words. A tile's two edges cost about as much as one
 * word more. */
int64_t panel_row_cost(int64_t cols, int words);

/* The stripe's row at which a panel starts, which is a multiple of TILE_ROWS; for `panels`, the stripe's end. */
int64_t panel_top(const panel_layout *layout, int64_t panel);

/* The panel that has that row of the stripe. */
int64_t panel_at(const panel_layout *layout, int64_t row);

/* The most rows that one has. */
int64_t panel_most_rows(const panel_layout *layout);

static inline int panel_tiles_in_lane(const panel_layout *layout) { return layout->tile_cols / layout->lanes; }

/* The words of one row, in all planes. */
static inline int64_t panel_row_words(const panel_layout *layout) {
    return (int64_t)layout->tile_cols * layout->shape.tile.words * layout->shape.tile.planes;
}

#endif
