/* Writing a slot as ROWS and CELLS. Each share of each rank first counts its bytes, and so learns where they go. */
#ifndef GOL_SIM_CHECKPOINT_PUT_CELLS_H
#define GOL_SIM_CHECKPOINT_PUT_CELLS_H

#include "formats/checkpoint/contents.h"
#include "sim/game.h"

/* One for each of the stripe's threads. */
typedef struct cell_share cell_share;

/* Collective. Chooses the smaller form for a slot, but a GRID for a game that fills its grid.
 * Post: *shares is for memory_free, whatever the status. */
gol_status cells_plan(const gol_game *game, slot_id slot, grid_plan *plan, cell_share **shares, gol_error *error);

/* Not collective. Writes this rank's part. Pre: `shares` is from that slot's plan, which is not dense.
 * Post: `sums` has its parts of the checksums of the index and the runs. */
gol_status cells_to_file(const gol_game *game, slot_id slot, cell_share *shares, stored_cells to, uint64_t sums[2],
                         gol_error *error);

#endif
