/* One pass of the whole team: viruses, halos, the stripes' work, and one reduction. */
#ifndef GOL_SIM_PLAY_PASS_H
#define GOL_SIM_PLAY_PASS_H

#include "sim/game.h"

/* The state of one call that plays or replays. */
typedef struct play_call {
    gol_game *game;
    gol_hooks hooks;
    bool wants_pause; /* some rank has asked for one */
    gol_error *error;
    bool has_lost_cells; /* a pass has run out of memory */
} play_call;

/* The measures that make up the game's counts. */
measure_set counting_measures(const gol_game *game);

/* Gives the counts at that step, as gol_game_count has them. Pre: `sums` has those measures. */
void counts_at(const gol_game *game, const pass_sums *sums, int step, int64_t *counts);

/* Collective. Plays one pass. Pre: 0 <= depth <= the game's max_depth. Post: the live cells and viruses are `depth`
 * generations on, and every rank has the whole grid's sums for each; with depth 0, for the cells as they are. */
gol_status pass_play(play_call *call, int depth, measure_set measures, pass_sums *sums);

#endif
