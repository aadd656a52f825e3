#include "grid/geometry/costs.h"

#include "base/contract.h"
#include "grid/geometry/layout.h"
#include "grid/geometry/panel_layout.h"

double tiles_cost(tile_shape shape, double tiles, double stacks) {
    const double overhead_words = 0.8;
    return (tiles * TILE_ROWS + stacks * MAX_DEPTH) * (shape.words * shape.planes + overhead_words);
}

double conversion_cost(tile_shape shape) { return shape.planes * (shape.words == 2 ? 80 : 250 + 15 * shape.words); }

static stripe_spec in_widest_tiles(const stripe_spec *spec) {
    stripe_spec other = *spec;
    other.width = WIDEST_TILES;
    return other;
}

static double row_cost(const panel_layout *layout) {
    return (double)(panel_row_cost(layout->shape.cols, layout->shape.tile.words) * layout->shape.tile.planes);
}

/* Tiles take a dense swarm's landings faster. */
bool panels_suit(const stripe_spec *spec) {
    enum { CELLS_PER_VIRUS = 4096, USUAL_STACK = 8 };
    if (!panels_can_play(spec) || spec->viruses > spec->grid_rows * spec->cols / CELLS_PER_VIRUS) {
        return false;
    }
    const stripe_spec tiled = in_widest_tiles(spec);
    const tile_shape shape = tile_shape_of(&tiled);
    const double tiles = (double)divide_up(spec->cols, tile_width(shape));
    const panel_layout layout = panel_layout_of(spec);
    return TILE_ROWS * row_cost(&layout) < tiles_cost(shape, tiles, tiles / USUAL_STACK);
}

double panels_cost(const stripe_spec *spec) {
    REQUIRE(panels_can_play(spec));
    const double of_word = 0.75; /* of one in narrow tiles, to which a game would go */
    const stripe_spec tiled = in_widest_tiles(spec);
    const panel_layout layout = panel_layout_of(spec);
    const int64_t rows_of_thread = layout.panels / layout.threads * (panel_most_rows(&layout) + MAX_DEPTH);
    return of_word * (double)rows_of_thread * row_cost(&layout) *
           (double)max64(layout.threads, layout_of(&tiled).threads);
}
