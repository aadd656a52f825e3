#include "engine/tile_width.h"

#include "grid/layout.h"

_Static_assert((int)TILE_HEIGHT == TILE_ROWS && (int)PASS_DEPTH == MAX_DEPTH, "the tests aim at the engine's sizes");

int64_t tile_width(const gol_setup *setup) {
    const stripe_spec spec = {
        .cols = setup->cols, .rule = setup->rule, .wrap = setup->edges == GOL_EDGES_WRAP, .is_dense = setup->soup};
    return tile_cols(tile_shape_of(&spec));
}
