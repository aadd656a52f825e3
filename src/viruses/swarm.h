/* A game's viruses: their moves in each pass, and getting every landing to the stripes that it affects.
 *
 * With one stripe, or few viruses, every rank draws every move. Otherwise the swarm is *spread*: each rank draws its
 * share of the jumpers, or keeps the walkers that are in its stripe, and a router carries the rest. A call is
 * collective only if the swarm is spread. */
#ifndef GOL_VIRUSES_SWARM_H
#define GOL_VIRUSES_SWARM_H

#include "viruses/moves.h"
#include "viruses/router.h"

/* The walkers that a rank keeps for one generation. Unless the swarm is spread they are all, by number. */
typedef struct walker_list {
    virus_place *walkers;
    int64_t count;
} walker_list;

/* Jumpers have no state, and walkers none in generation 0. Invariant: each of the first `slots` lists has room for
 * `capacity` walkers, and has those of its slot's generation. */
typedef struct virus_swarm {
    const gol_config *config;
    const stripe_spec *spec;
    int rank, stripes;
    bool is_spread;
    virus_router *router; /* if it is spread, and this rank has a stripe */
    int slots;
    int64_t capacity;
    walker_list of_slot[SLOTS];
    struct known_place *known; /* for each virus, where swarm_find can start from; NULL until that is needed */
} virus_swarm;

/* The bytes that a rank's part of the swarm takes. */
uint64_t swarm_memory(const gol_config *config, const stripe_spec *spec, int stripes);

/* Not collective. Pre: *swarm is all 0, and the other pointers outlive it; `threads` is stripe_threads.
 * Post: false if memory is short; it needs swarm_free either way. */
bool swarm_create(virus_swarm *swarm, const gol_team *team, const partition *split, const gol_config *config,
                  const stripe_spec *spec, int threads);

void swarm_free(virus_swarm *swarm);

/* Not collective. Copies the walkers from one slot to another. Pre: neither slot is SLOT_ORIGIN. */
void swarm_copy(virus_swarm *swarm, slot_id to, slot_id from);

/* Collective. Moves the live viruses `depth` generations on, and gives the stripe its landings for its next pass.
 * Pre: they are in `generation`. Post: false if memory was short for some. */
bool swarm_advance(virus_swarm *swarm, int64_t generation, int depth, stripe *target);

/* Not collective. Adds walkers, as the router has them, to a slot. Post: false, and no change, if memory is short. */
bool swarm_keep(virus_swarm *swarm, slot_id slot, const uint64_t *words, int count);

/* The first of the viruses that are a rank's share, by number. `rank` may be that after the last. */
int64_t swarm_first_of(const virus_swarm *swarm, int rank);

#endif
