#include "grid/geometry/panel_layout.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "base/system/machine.h"

static int64_t tile_cols_for(int64_t cols, int words) { return divide_up(cols, 64L * words * MAX_LANES) * MAX_LANES; }

int64_t panel_row_cost(int64_t cols, int words) { return tile_cols_for(cols, words) * (words + 1); }

/* Tries every width. */
static int words_for(int64_t cols) {
    int best = 2;
    for (int words = 4; words <= MAX_TILE_WORDS; words += 2) {
        best = panel_row_cost(cols, words) < panel_row_cost(cols, best) ? words : best;
    }
    return best;
}

/* Each panel recomputes its halos, so one for a thread is the least work. But with several, an idle thread can take one
 * from another, and some can be played while halos travel. */
static int64_t panels_per_thread(const stripe_spec *spec, int threads) {
    enum { SHORTEST = 1024, SHORTEST_IF_ALONE = 8192, ENOUGH = 8 };
    const bool is_alone = threads == 1 && spec->rows == spec->grid_rows;
    return min64(max64(spec->rows / threads / (is_alone ? SHORTEST_IF_ALONE : SHORTEST), 1), ENOUGH);
}

static int64_t whole_tile_rows(int64_t rows) { return max64(rows / TILE_ROWS, 1); }

panel_layout panel_layout_of(const stripe_spec *spec) {
    REQUIRE(panels_can_play(spec));
    const tile_shape tile = {spec->rule->planes, words_for(spec->cols), 0};
    panel_layout layout = {.lanes = spec->kernel->lanes,
                           .tile_cols = (int)tile_cols_for(spec->cols, tile.words),
                           .rows = spec->rows,
                           .threads = (int)min64(spec->threads, whole_tile_rows(spec->rows))};
    layout.shape = panel_shape_of(tile, panel_tiles_in_lane(&layout) * tile.words, spec->cols, spec->wrap);
    layout.panels = layout.threads * panels_per_thread(spec, layout.threads);
    /* In a taller slice, the word columns would not stay in the first cache from one pair to the next. */
    const int64_t tall_slice = 2L * TILE_ROWS * panel_row_words(&layout) * (int64_t)sizeof(uint64_t);
    layout.slice_rows = 2 * tall_slice <= machine_cache_size() ? 2 * TILE_ROWS : TILE_ROWS;
    ENSURE(layout.panels <= whole_tile_rows(spec->rows) && 64L * layout.lanes * layout.shape.columns >= spec->cols);
    return layout;
}

int64_t panel_top(const panel_layout *layout, int64_t panel) {
    return panel < layout->panels ? whole_tile_rows(layout->rows) * panel / layout->panels * TILE_ROWS : layout->rows;
}

int64_t panel_at(const panel_layout *layout, int64_t row) {
    REQUIRE(row >= 0 && row < layout->rows);
    const int64_t whole = whole_tile_rows(layout->rows);
    return ((min64(row / TILE_ROWS, whole - 1) + 1) * layout->panels - 1) / whole;
}

int64_t panel_most_rows(const panel_layout *layout) { return layout->rows - panel_top(layout, layout->panels - 1); }
