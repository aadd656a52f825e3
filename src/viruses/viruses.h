/* Where the viruses land. A move is a function of the seed, the virus and the generation, so every rank draws the same
 * ones by itself, a pass ahead. docs/extended.md has the recipe. */
#ifndef GOL_VIRUSES_VIRUSES_H
#define GOL_VIRUSES_VIRUSES_H

#include "config/config.h"
#include "grid/stripe.h"

typedef struct virus_place {
    int32_t row, col;
} virus_place;

/* Jumpers have no state. Invariant: walkers[slot] holds each walker's place in that slot's generation, for the live
 * cells and, if the game has them, the two snapshots; it is NULL otherwise. */
typedef struct virus_swarm {
    const gol_config *config;
    virus_place *walkers[SLOTS];
    virus_place *earlier; /* the walkers as swarm_remember found them */
    int64_t earlier_generation;
    landing *drawn; /* room for one round of drawing */
} virus_swarm;

/* The bytes that the swarm of such a game takes. */
uint64_t swarm_memory(const gol_config *config, int slots);

/* Allocates *swarm. Pre: it is all 0; `config` outlives it. Post: false if memory is short; free it either way. */
bool swarm_create(virus_swarm *swarm, const gol_config *config, int slots);

void swarm_free(virus_swarm *swarm);

/* Puts the live viruses where generation 0 has them. */
void swarm_place(virus_swarm *swarm);

/* Copies the walkers' places from one slot to another. Pre: neither slot is SLOT_ORIGIN. */
void swarm_copy(virus_swarm *swarm, slot_id to, slot_id from);

/* Moves the live viruses `depth` generations on, and gives the stripe their landings for its next pass.
 * Pre: they are in `generation`. Post: false if memory was short for some. */
bool swarm_advance(virus_swarm *swarm, int64_t generation, int depth, stripe *target);

/* Lets swarm_find look back into the next pass. Pre: the live viruses are in `generation`. */
void swarm_remember(virus_swarm *swarm, int64_t generation);

/* Where a virus is in `generation`. Pre: the live viruses are in `now`; an earlier generation was remembered. */
virus_place swarm_find(const virus_swarm *swarm, uint32_t virus, int64_t now, int64_t generation);

#endif
