/* Shares many small games among ranks and threads. The root deals batches to the ranks in turn, itself last, and
 * collects them in the same turn: so reports keep their order, and no rank has more than one batch at a time. */
#ifndef GOL_CLI_POOL_H
#define GOL_CLI_POOL_H

#include "cli/entry.h"
#include "cli/play.h"

#include <gol/reader.h>

#include <stdbool.h>

typedef struct game_pool game_pool;

/* Post: whether one thread plays the game about as fast as many would. */
bool game_is_small(const game_entry *entry);

/* `workers` is the threads of all ranks. Post: whether the game can be shared, and is better shared than split. */
bool pool_suits(const options *chosen, const game_entry *entry, int64_t workers);

/* Collective. Pre: *stage outlives the pool, and has a console.
 * Post: on the root, *pool takes games, and the other ranks must call pool_serve; or it is NULL after a failure. */
gol_status pool_open(const game_stage *stage, game_pool **pool, gol_error *error);

/* Pre: this is not the root. Post: the root has closed its pool. */
void pool_serve(game_pool *pool);

/* Reads the game's rows from `reader`, whose callbacks may call pool_drain. Pre: this is the root, and the game suits.
 * Post: the game will be reported in its turn; or its own failure is returned, before the earlier games are drained. */
gol_status pool_add(game_pool *pool, const game_entry *entry, gol_reader *reader, gol_error *error);

/* Pre: this is the root. Post: all games added so far are reported, up to a failure, which the console has told. */
void pool_drain(game_pool *pool);

/* Post: `pool`, which may be NULL, is drained and freed. */
void pool_close(game_pool *pool);

#endif
