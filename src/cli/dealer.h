/* Shares many small games among ranks and threads. The root deals batches to the ranks in turn, itself last, and
 * collects them in the same turn: so reports keep their order, and no rank has more than one batch at a time. */
#ifndef GOL_CLI_DEALER_H
#define GOL_CLI_DEALER_H

#include "cli/entry.h"
#include "cli/play.h"

#include <gol/reader.h>

#include <stdbool.h>

typedef struct game_dealer game_dealer;

/* Post: *shares is false if GOL_SHARE_GAMES keeps every game on stripes; or GOL_BAD_ARGUMENT. */
gol_status dealer_read_sharing(bool *shares, gol_error *error);

/* Post: whether one thread plays the game about as fast as many would. */
bool game_is_small(const game_entry *entry);

/* `workers` is the threads of all ranks. Post: whether the game can be shared, and is better shared than split. */
bool dealer_suits(const options *chosen, const game_entry *entry, int64_t workers);

/* Collective. Pre: *stage outlives the dealer, and has a console.
 * Post: on the root, *dealer takes games, and the other ranks must call dealer_serve; or it is NULL after a failure. */
gol_status dealer_open(const game_stage *stage, game_dealer **dealer, gol_error *error);

/* Pre: this is not the root. Post: the root has closed its dealer. */
void dealer_serve(game_dealer *dealer);

/* Reads the game's rows from `reader`, whose callbacks may call dealer_drain. Pre: this is the root, and the game
 * suits. Post: the game will be reported in its turn; or its own failure is returned, before the earlier games are
 * drained. */
gol_status dealer_add(game_dealer *dealer, const game_entry *entry, gol_reader *reader, gol_error *error);

/* Pre: this is the root. Post: all games added so far are reported, up to a failure, which the console has told. */
void dealer_drain(game_dealer *dealer);

/* Post: `dealer`, which may be NULL, is drained and freed. */
void dealer_close(game_dealer *dealer);

#endif
