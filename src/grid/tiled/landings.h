/* The virus landings of one pass, in a list for each step, band and tile column. A landing near a border is listed
 * for each one whose halo or margin holds it. Every thread has lists of its own, so that adding to them needs no lock.
 */
#ifndef GOL_GRID_TILED_LANDINGS_H
#define GOL_GRID_TILED_LANDINGS_H

#include "base/memory.h"
#include "grid/tiled/activity.h"
#include "grid/tiled/layout.h"

enum { BLOCK_SIZE = 256, BLOCK_LANDINGS = 62 };

/* A block fills from its end. It lies on a multiple of its size, so a list need only point at its latest landing. */
typedef struct landing_block {
    uint32_t *older; /* the rest of the list, or NULL */
    uint32_t landings[BLOCK_LANDINGS];
} landing_block;

/* One thread's lists, and the memory that their blocks are cut from, which serves pass after pass. */
typedef struct own_landings {
    _Alignas(CACHE_LINE) uint32_t **lists; /* [MAX_DEPTH][bands][tile columns]; NULL is an empty one */
    uint16_t *tiles; /* [bands][tile columns]: bit t + 1 for each tile t of the band that a landing can change */
    struct landing_slab *slabs, *slab; /* the first, and the one in use; NULL if no list has a block */
    int used;                          /* blocks of that one */
} own_landings;

typedef struct landing_lists {
    own_landings *of_thread; /* NULL in a game without viruses */
    bool has_any;            /* from landings_wake until landings_clear */
    landing_map map;
} landing_lists;

/* The most bytes that the lists take, with up to `landings` in a pass. */
uint64_t landings_memory(const tile_layout *layout, uint64_t landings);

/* Makes empty lists. Pre: *landings is all 0. Post: false if memory is short; it needs landings_free either way. */
bool landings_create(landing_lists *landings, const stripe_spec *spec, const tile_layout *layout);

void landings_free(landing_lists *landings, const tile_layout *layout);

/* Lists landings, as stripe_land has them, wherever they can affect the stripe. Post: false if memory is short. */
bool landings_add(landing_lists *landings, const stripe_spec *spec, const tile_layout *layout, int thread, int step,
                  const uint64_t *cells, int count);

/* Adds the tiles that the landings can change to both sets. Pre: all landings of the pass are listed. */
void landings_wake(landing_lists *landings, const tile_layout *layout, tile_set *now, tile_set *next);

/* One thread's list for a step, and for a stack's band and tile column. */
static inline const uint32_t *landings_of(const landing_lists *landings, const tile_layout *layout, int thread,
                                          int step, const tile_stack *stack) {
    return landings->of_thread[thread]
        .lists[(step * layout->bands + stack->band) * layout->tile_cols + stack->tile_col];
}

/* The block that holds a listed landing. */
static inline const landing_block *block_of(const uint32_t *landing) {
    return (const void *)((const char *)landing - (uintptr_t)landing % BLOCK_SIZE);
}

/* Empties all lists. */
void landings_clear(landing_lists *landings, const tile_layout *layout);

#endif
