/* A rank's own rows between a slot and a checkpoint's grid, on all its threads and a block at a time. Neither call is
 * collective. Post: *sum is this rank's part of the grid's checksum. */
#ifndef GOL_SIM_CHECKPOINT_ROWS_H
#define GOL_SIM_CHECKPOINT_ROWS_H

#include "formats/checkpoint/section.h"
#include "sim/game.h"

gol_status rows_to_file(const gol_game *game, slot_id slot, const checkpoint_file *file, const section *grid,
                        uint64_t *sum, gol_error *error);

/* Reads them into a slot. Pre: the stripe is new, and the slot is all dead. */
gol_status rows_from_file(gol_game *game, slot_id slot, const checkpoint_file *file, const section *grid, uint64_t *sum,
                          gol_error *error);

#endif
