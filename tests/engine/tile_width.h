/* Where the engine cuts a grid, so that tests which otherwise use only the public API can aim at the cuts. */
#ifndef GOL_TESTS_ENGINE_TILE_WIDTH_H
#define GOL_TESTS_ENGINE_TILE_WIDTH_H

#include <gol/game.h>

#include <stdint.h>

enum { TILE_HEIGHT = 32, PASS_DEPTH = 16 };

/* Pre: `setup` is valid. Post: the columns in each tile of its grid. */
int64_t tile_width_of(const gol_setup *setup);

#endif
