/* The viruses' moves. Each is a function of the seed, the virus and the generation, so any rank can draw any of them.
 * docs/extended.md has the recipe. */
#ifndef GOL_VIRUSES_MOVES_H
#define GOL_VIRUSES_MOVES_H

#include "config/config.h"
#include "kernel/kernel.h"

/* Draws the cells that `count` viruses from number `first` on jump to in `generation`, each as a cell_word.
 * Pre: `cells` has room for a multiple of MAX_LANES. */
void moves_jump(const gol_config *config, const kernel_table *kernel, int64_t generation, int64_t first, int count,
                uint64_t *cells);

/* Draws the walkers' directions in the `depth` generations after `generation`.
 * Pre: `directions` has room for a multiple of MAX_LANES. */
void moves_directions(const gol_config *config, const kernel_table *kernel, int64_t generation, int depth,
                      const virus_place *walkers, int count, uint64_t *directions);

/* Moves each walker's cell, in place, by that step of its directions. */
void moves_walk(const gol_config *config, int step, const uint64_t *directions, uint64_t *cells, int count);

/* One virus's jump in `generation`, by Random123 itself. Every virus starts with the jump of generation 0. */
virus_place move_jump(const gol_config *config, uint32_t virus, int64_t generation);

/* One walker's step into `generation`, likewise. */
virus_place move_walk(const gol_config *config, virus_place walker, int64_t generation);

#endif
