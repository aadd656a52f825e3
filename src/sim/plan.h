/* What follows from a game's setup before anything is allocated: its stripes, its passes and its memory. */
#ifndef GOL_SIM_PLAN_H
#define GOL_SIM_PLAN_H

#include "grid/stripe.h"

#include <gol/game.h>

/* Pre: rows >= 1 and 0 <= rank < ranks. Post: that rank's rows. Stripes differ by one row at most, and ranks beyond
 * the row count have none. */
void split_rows(int64_t rows, int ranks, int rank, int64_t *first, int64_t *count);

/* Pre: 0 <= row < rows. Post: the rank whose stripe has that row. */
int rank_of_row(int64_t rows, int ranks, int64_t row);

/* Pre: 0 <= rank < ranks; tuning->threads is positive.
 * Post: *spec is that rank's, with 0 rows if it is idle; or the status says what is wrong with the arguments. */
gol_status plan_stripe(const gol_setup *setup, const gol_tuning *tuning, int ranks, int rank, stripe_spec *spec,
                       gol_error *error);

/* Pre: `spec` is from plan_stripe. Post: the most bytes that its rank needs. */
uint64_t plan_memory(const gol_setup *setup, const stripe_spec *spec);

/* Collective. Post: GOL_OK if every rank and node has the memory that it needs, else GOL_NO_MEMORY with the amount. */
gol_status plan_check_memory(const gol_team *team, const gol_setup *setup, const stripe_spec *spec, gol_error *error);

/* Post: how many rows travel in one block: whole tiles, as many as fit the cache, but no more than a stripe has. */
int64_t block_rows(const stripe_spec *spec);

/* Post: the words in `rows` rows of a gol_rows. */
uint64_t block_words(const stripe_spec *spec, int64_t rows);

#endif
