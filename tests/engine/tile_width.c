#include "engine/tile_width.h"

#include "frozen/convert.h"
#include "grid/geometry/layout.h"
#include "sim/plan.h"

_Static_assert((int)TILE_HEIGHT == TILE_ROWS && (int)PASS_DEPTH == MAX_DEPTH, "the tests aim at the engine's sizes");

int64_t tile_width_of(const gol_setup *setup) {
    gol_config config = config_of_setup(setup);
    stripe_spec spec;
    gol_error error;
    return plan_stripe(&config, &(gol_tuning){.threads = 1}, 2, 0, &spec, &error) == GOL_OK
               ? tile_width(tile_shape_of(&spec))
               : 0;
}
