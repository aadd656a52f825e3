/* Reading a slot from ROWS and CELLS. Each rank, and each of its threads, finds its own rows in the index. */
#ifndef GOL_SIM_CHECKPOINT_GET_CELLS_H
#define GOL_SIM_CHECKPOINT_GET_CELLS_H

#include "formats/checkpoint/cells.h"
#include "sim/game.h"

/* Not collective. Pre: the stripe is new, and the slot is all dead.
 * Post: `sums` has this rank's parts of the checksums of the index and the runs. */
gol_status cells_from_file(gol_game *game, slot_id slot, stored_cells from, uint64_t sums[2], gol_error *error);

/* Collective. Finds borders, in a table like the partition's, that give the ranks equal parts of those cells.
 * Pre: there are some, and the table is all zeros. */
gol_status cells_find_borders(const gol_game *game, stored_cells from, int64_t *first_rows, gol_error *error);

#endif
