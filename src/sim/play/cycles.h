/* Finding the first generation that equals an earlier one, exactly.
 *
 * Equal generations have equal samples, so while every sample is new there is no cycle, and a lively grid pays for
 * hashing one row in 32. Once a sample repeats, the game goes back to a snapshot and fingerprints all rows from there.
 * When those match, the two generations are replayed and compared cell by cell. */
#ifndef GOL_SIM_PLAY_CYCLES_H
#define GOL_SIM_PLAY_CYCLES_H

#include "sim/play/pass.h"

/* Whether the next generation to check must be measured where it stands, as no checked one leads up to it. */
bool cycles_need_anchor(const cycle_search *search);

/* The measures that the next generations to check need. */
measure_set cycles_measures(const cycle_search *search);

/* The first generation whose key would be another in tiles of another width; after `checked` if there is none. */
int64_t cycles_first_shaped_key(const gol_game *game);

/* Not collective. Forgets the keys from that generation on, so that the next play makes them again.
 * Pre: no cycle is proven, and `generation` is 0 or `thorough_from`. */
void cycles_forget_from(gol_game *game, int64_t generation);

/* Says that the history has no room beyond that generation. Post: returns GOL_NO_MEMORY. */
gol_status cycles_fail_for_memory(int64_t generation, gol_error *error);

/* Collective. Has the root check the next `count` generations, up to the first that may be a repeat.
 * Pre: there is no cycle so far, and `sums` has those measures for them.
 * Post: all ranks know what was found. Generations up to *safe are part of the game in any case. If the history cannot
 * grow, the game is still whole. */
gol_status cycles_check(play_call *call, const pass_sums *sums, int count, int64_t *safe);

/* Collective. Takes the comparison of two generations at most one pass further. Pre: a cycle is suspected.
 * Post: once done, the cycle is proven, another is suspected, or none is; the game is at the generation in doubt. */
gol_status cycles_confirm(play_call *call);

#endif
