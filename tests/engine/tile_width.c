#include "engine/tile_width.h"

#include "frozen/convert.h"
#include "grid/tiled/layout.h"

_Static_assert((int)TILE_HEIGHT == TILE_ROWS && (int)PASS_DEPTH == MAX_DEPTH, "the tests aim at the engine's sizes");

int64_t tile_width_of(const gol_setup *setup) {
    const gol_config config = config_of_setup(setup);
    const stripe_spec spec = {
        .cols = setup->cols, .rule = &config.rule, .wrap = setup->edges == GOL_EDGES_WRAP, .is_dense = setup->soup};
    return tile_width(tile_shape_of(&spec));
}
