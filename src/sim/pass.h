/* One pass of the whole team: viruses, halos, the stripes' work, and one reduction. */
#ifndef GOL_SIM_PASS_H
#define GOL_SIM_PASS_H

#include "sim/game.h"

/* The state of one call that plays or replays. */
typedef struct journey {
    gol_game *game;
    gol_observer observer;
    bool wants_pause; /* some rank has asked for one */
    gol_error *error;
} journey;

/* Post: the measures that make up the game's gol_counts. */
measure_set counting_measures(const gol_game *game);

/* Pre: `sums` has those measures. Post: the counts at that step. */
gol_counts counts_at(const gol_game *game, const pass_sums *sums, int step);

/* Collective. Pre: 0 <= depth <= the game's max_depth. Post: the live cells and viruses are `depth` generations on, and
 * every rank has the whole grid's sums for each; with depth 0, for the cells as they are. */
gol_status pass_play(journey *trip, int depth, measure_set measures, pass_sums *sums);

#endif
