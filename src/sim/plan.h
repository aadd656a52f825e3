/* What follows from a game's settings before anything is allocated: its stripes, its passes and its memory. */
#ifndef GOL_SIM_PLAN_H
#define GOL_SIM_PLAN_H

#include "comm/partition.h"
#include "config/config.h"
#include "grid/stripe.h"

#include <gol/game.h>

/* To the stripes, the plane is a vast grid with dead edges, which no life gets near. This is the row and the column in
 * it of the first frame's corner; or 0 for a grid that is finite. */
static inline int64_t plan_origin(const gol_config *config) { return config->plane ? GOL_PLANE_REACH + 64 : 0; }

/* Gives each rank an equal part of the grid, or of the first frame and all beyond it on its side.
 * Pre: `table` has room for ranks + 1 numbers, and outlives the partition. */
partition plan_partition(const gol_config *config, int ranks, int64_t *table);

/* Checks what a caller asks for, and makes one rank's stripe of it. Pre: 0 <= rank < ranks; tuning->threads is not 0.
 * Post: *config is settled, and *spec, which points into it, has 0 rows if the rank is idle; or the status says what is
 * wrong. */
gol_status plan_stripe(gol_config *config, const gol_tuning *tuning, int ranks, int rank, stripe_spec *spec,
                       gol_error *error);

/* Collective. Refuses, with GOL_NO_MEMORY and the amount, a game that some rank or node lacks the memory for: at its
 * worst if it is dense or in panels, and else for what it needs from the start. Panels cannot sleep, so they need room
 * for the tiles that take over as well. */
gol_status plan_check_memory(const gol_team *team, const gol_config *config, const stripe_spec *spec, gol_error *error);

/* Collective. Likewise for a generation 0 that takes as much as `area` cells of a dense grid. */
gol_status plan_check_area(const gol_team *team, const gol_config *config, uint64_t area, gol_error *error);

#endif
