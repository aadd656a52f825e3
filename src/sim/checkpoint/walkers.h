/* Walkers between a game and its checkpoint. The file has them by number, so each rank has a share of the numbers. */
#ifndef GOL_SIM_CHECKPOINT_WALKERS_H
#define GOL_SIM_CHECKPOINT_WALKERS_H

#include "formats/checkpoint/section.h"
#include "sim/game.h"

/* Collective, though the status is this rank's own; a rank that has failed gives that `status`, and only takes part.
 * Writes its share of a slot's walkers. Post: *sum has gained their checksum. */
gol_status walkers_to_file(const gol_game *game, slot_id slot, const checkpoint_file *file, const section *part,
                           uint64_t *sum, gol_status status, gol_error *error);

/* Collective. Reads and checks a section of walkers, and gives each rank those that it keeps. */
gol_status walkers_from_file(gol_game *game, slot_id slot, const checkpoint_file *file, const section *part,
                             gol_error *error);

#endif
