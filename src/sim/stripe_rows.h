/* A rank's own rows, without any messages. */
#ifndef GOL_SIM_STRIPE_ROWS_H
#define GOL_SIM_STRIPE_ROWS_H

#include <gol/game.h>

/* Not collective. Post: the rows that `rank` owns; *count is 0 for an idle rank. */
void game_stripe(const gol_game *game, int rank, int64_t *first, int64_t *count);

/* Not collective. Pre: the row is in the grid. Post: the rows of the block that starts at `row`: it ends at `end` at
 * the latest, and stays within one stripe and within the root's block_rows. */
int64_t game_block_at(const gol_game *game, int64_t row, int64_t end);

/* Not collective. Passes `sink` this rank's own rows among first..first + count - 1, top down, in bounded full-width
 * blocks; blocks that are all dead may be left out. */
gol_status game_visit_own_rows(gol_game *game, int64_t first, int64_t count, gol_row_sink *sink, void *context,
                               gol_error *error);

/* Not collective. Post: a block of undefined words, large enough for any that this rank handles, or with NULL words
 * if memory is short. The words are for memory_free. */
gol_rows game_new_block(const gol_game *game);

#endif
