/* Telling where a swarm's viruses are: to a caller, to a picture and to a checkpoint. */
#ifndef GOL_VIRUSES_PLACES_H
#define GOL_VIRUSES_PLACES_H

#include "viruses/swarm.h"

/* Not collective. Lets swarm_find look into the next pass. Pre: the live viruses are in `generation`. */
void swarm_remember(virus_swarm *swarm, int64_t generation);

/* Not collective. Where a virus is in `generation`. A walker that is not at hand is walked again, from where it was
 * last found or else from the start. Threads may ask for different viruses at once. Pre: the live viruses are in `now`.
 */
virus_place swarm_find(const virus_swarm *swarm, uint32_t virus, int64_t now, int64_t generation);

/* Not collective. Sets bit row * region.cols + col, counted within the region, for this rank's part of the live
 * viruses. Pre: they are in `now`. */
void swarm_plot(const virus_swarm *swarm, int64_t now, gol_region region, uint64_t *bits);

/* Viruses first..end - 1, with each one's cell_word. */
typedef struct walker_share {
    int64_t first, end;
    uint64_t *words;
} walker_share;

/* Not collective. The walkers that this rank has in a file, which is all of them unless the swarm is spread. Shares
 * start on multiples of `granule`. Post: it has no words. */
walker_share swarm_share(const virus_swarm *swarm, int64_t granule);

/* Collective. Fills the words, unless they are NULL, of such a share from a slot. */
void swarm_collect(const virus_swarm *swarm, slot_id slot, int64_t granule, uint64_t *words);

/* Collective. Fills a slot from the ranks' shares. Pre: all places are in the grid. Post: false if memory is short. */
bool swarm_scatter(virus_swarm *swarm, slot_id slot, walker_share share);

/* Collective. Gives a new swarm the walkers of one that was made for other stripes. Post: the same. */
bool swarm_take_over(virus_swarm *swarm, const virus_swarm *old);

#endif
