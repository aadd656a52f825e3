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

/* A landing travels as its cell_word, and a walker as that and its number. */
enum { WALKER_WORDS = 2 };

typedef struct route_task {
    route_kind kind;
    int64_t count; /* of the places that this rank makes for each step */
    int steps;     /* 1, unless they are landings */
    int64_t share;
    void *context;
    /* Makes `count` places of a step from number `first` on, on any thread, and perhaps more than once.
     * Pre: count <= LANDINGS_AT_ONCE, which `words` has room for. */
    void (*make)(void *context, int step, int64_t first, int count, uint64_t *words);
    /* Takes some that this rank needs, in no set order: landings on all threads at once, and walkers on thread 0.
     * Pre: count <= LANDINGS_AT_ONCE, and MAX_LANES more words may be read. Post: false if memory is short. */
    bool (*take)(void *context, int thread, int step, const uint64_t *words, int count);
    /* Other work, for the time that the first round travels. It may be NULL. Post: the same. */
    bool (*meanwhile)(void *context);
} route_task;

static inline void walkers_to_words(const virus_place *walkers, int count, uint64_t *words) {
    for (int i = 0; i < count; i++, words += WALKER_WORDS) {
        words[0] = cell_word(walkers[i]);
        words[1] = walkers[i].virus;
    }
}

static inline virus_place walker_in(const uint64_t *words, int64_t index) {
    return place_at(words[index * WALKER_WORDS], (uint32_t)words[index * WALKER_WORDS + 1]);
}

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
