/* A batch: consecutive small games, packed so that they can travel to another rank. The threads of one process play
 * them a game at a time. No call here is collective. */
#ifndef GOL_CLI_BATCH_H
#define GOL_CLI_BATCH_H

#include "cli/entry.h"
#include "cli/options.h"
#include "cli/spool.h"
#include "cli/timing.h"

#include <stdint.h>

typedef struct batch_verdict {
    int64_t games; /* played to their end, before any failure */
    double seconds;
    gol_error failure; /* its status is GOL_OK if there was none */
} batch_verdict;

/* What a batch came to, in the order of its games. All zeros is empty. */
typedef struct batch_result {
    spool report, csv_rows;
    batch_verdict verdict;
} batch_result;

typedef struct batch_player batch_player;

/* `words` holds the whole grid in the form of <gol/rows.h>, or is NULL for a soup. Pre: `batch` has no drain. */
void batch_add(spool *batch, const game_entry *entry, const uint64_t *words);

/* Pre: threads >= 1. Post: a player that adds its games to *timing, or NULL if memory is short. */
batch_player *batch_player_create(const options *chosen, int threads, run_timing *timing);

/* Post: *result holds the reports of the games up to the first that fails, and nothing of any later one. */
void batch_play(batch_player *player, const spool *batch, batch_result *result);

/* `player` may be NULL. */
void batch_player_free(batch_player *player);

#endif
