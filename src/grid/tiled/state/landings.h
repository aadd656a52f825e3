/* The virus landings of one pass, in a list for each step and sector. A landing near a border is listed
 * for each one whose halo or margin holds it.
 *
 * For a dense swarm every sector's place has a number, and every thread has lists of its own, so that adding to them
 * needs no lock. Where most places get no landing, the threads share one set of lists, and number sectors as they come.
 */
#ifndef GOL_GRID_TILED_STATE_LANDINGS_H
#define GOL_GRID_TILED_STATE_LANDINGS_H

#include "base/memory.h"
#include "grid/tiled/state/activity.h"

#include <omp.h>

enum { BLOCK_SIZE = 256, BLOCK_LANDINGS = 62 };

/* A block fills from its end. It lies on a multiple of its size, so a list need only point at its latest landing. */
typedef struct landing_block {
    uint32_t *older; /* the rest of the list, or NULL */
    uint32_t landings[BLOCK_LANDINGS];
} landing_block;

/* One thread's lists, and the memory that their blocks are cut from, which serves pass after pass. */
typedef struct own_landings {
    _Alignas(CACHE_LINE) uint32_t **lists; /* [MAX_DEPTH][numbers]; NULL is an empty one */
    uint16_t *tiles;                   /* [numbers]: bit t + 1 for each tile t of the band that a landing can change */
    struct landing_slab *slabs, *slab; /* the first, and the one in use; NULL if no list has a block */
    int used;                          /* blocks of that one */
} own_landings;

/* Invariant: if `is_sparse`, sectors[n] has n + 1 as its `landing_list`, for each n < numbered <= numbers. */
typedef struct landing_lists {
    const stripe_spec *spec;
    tile_activity *activity;
    omp_lock_t *lock;
    own_landings *of_thread; /* NULL in a game without viruses */
    int threads;
    bool is_sparse;
    bool has_any; /* from landings_wake until landings_finish */
    int64_t numbers, numbered;
    sector **sectors;
    landing_map map;
} landing_lists;

/* The most bytes that the lists take, with up to `landings` in a pass. */
uint64_t landings_memory(const stripe_spec *spec, const tile_layout *layout, uint64_t landings);

/* Makes empty lists. Pre: *landings has its first three members, and else zeros.
 * Post: false if memory is short; it needs landings_free either way. */
bool landings_create(landing_lists *landings);

void landings_free(landing_lists *landings);

/* Lists landings, as stripe_land has them, wherever they can affect the stripe. Post: false if memory is short. */
bool landings_add(landing_lists *landings, int thread, int step, const uint64_t *cells, int count);

/* Wakes the tiles that the landings can change. Pre: all of the pass's are listed. Post: false if memory is short. */
bool landings_wake(landing_lists *landings);

/* One thread's list for a step and a sector. */
static inline const uint32_t *landings_of(const landing_lists *landings, int thread, int step, const sector *of) {
    const int64_t number =
        landings->is_sparse ? of->landing_list - 1 : of->band * landings->map.tile_cols + of->tile_col;
    return number >= 0 ? landings->of_thread[thread].lists[step * landings->numbers + number] : NULL;
}

/* The tiles of a sector on whose own cells viruses land in steps first..end - 1. */
unsigned landings_struck(const landing_lists *landings, const sector *of, int first, int end);

/* The block that holds a listed landing. */
static inline const landing_block *block_of(const uint32_t *landing) {
    return (const void *)((const char *)landing - (uintptr_t)landing % BLOCK_SIZE);
}

/* Wakes those tiles for the next pass too, as the same cells will have another future without these viruses, and
 * empties all lists. Post: false if memory is short. */
bool landings_finish(landing_lists *landings);

#endif
