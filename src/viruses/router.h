/* Gets places of viruses from the ranks that make them to the ranks that need them.
 *
 * It goes in rounds, through boxes of a fixed size, so it needs no counts beforehand and allocates nothing on the way.
 * In a round each thread fills a box for every rank until one is full. While those travel, the threads take in what
 * came in the round before. Two ranks go on with each other until both have said that they have no more. */
#ifndef GOL_VIRUSES_ROUTER_H
#define GOL_VIRUSES_ROUTER_H

#include "comm/partition.h"
#include "config/config.h"
#include "grid/stripe.h"

#include <gol/team.h>

typedef struct virus_router virus_router;

/* Who needs a place. */
typedef enum route_kind {
    ROUTE_LANDINGS, /* each stripe that it can affect within a pass */
    ROUTE_WALKERS,  /* the stripe that it is in */
    ROUTE_GHOSTS,   /* the neighbours of this stripe, where it is, that it can reach or affect within a pass */
    ROUTE_NUMBERS   /* rank `virus / share` */
} route_kind;

typedef struct route_task {
    route_kind kind;
    int64_t count; /* of the places that this rank makes */
    int64_t share;
    void *context;
    /* Makes some of the `most` places from number `first` on, on any thread, and perhaps more than once.
     * Pre: most <= LANDINGS_AT_ONCE, which `places` has room for. Post: returns how many, at least one. */
    int (*make)(void *context, int64_t first, int most, virus_place *places);
    /* Takes some that this rank needs, in no set order: landings on all threads at once, and others on thread 0.
     * Post: false if memory is short. */
    bool (*take)(void *context, int thread, const virus_place *places, int64_t count);
    /* Other work, for the time that the first round travels. It may be NULL. Post: the same. */
    bool (*meanwhile)(void *context);
} route_task;

/* The bytes of a router for that many viruses and stripes. */
uint64_t router_memory(const gol_config *config, int stripes, int max_depth);

/* Not collective. Pre: this rank has one of several stripes, none shorter than `max_depth`; the pointers outlive the
 * router. Post: NULL if memory is short. */
virus_router *router_create(const gol_team *team, const partition *split, const gol_config *config, int max_depth,
                            int threads);

/* Frees `router`, which may be NULL. */
void router_free(virus_router *router);

/* Collective over the ranks that have stripes, all with one kind of task. Post: false if any call of the task gave
 * false on this rank, which has taken part all the same. */
bool router_run(virus_router *router, const route_task *task);

#endif
