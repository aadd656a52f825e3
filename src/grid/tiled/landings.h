/* The virus landings of one pass, in a list for each band and tile column. A landing near a border is listed for each
 * one whose halo or margin holds it. Every thread has lists of its own, so that adding to them needs no lock. */
#ifndef GOL_GRID_TILED_LANDINGS_H
#define GOL_GRID_TILED_LANDINGS_H

#include "base/memory.h"
#include "grid/tiled/activity.h"
#include "grid/tiled/layout.h"

/* A listed landing is 32 bits: its step; above that its row, from MAX_DEPTH rows above the band; and above that its
 * column, from the tile's west margin. */
enum { STEP_BITS = 4, ROW_BITS = 9, BLOCK_LANDINGS = 126 };

typedef struct landing_block {
    struct landing_block *next;
    uint32_t landings[BLOCK_LANDINGS];
} landing_block;

/* Invariant: the first `vacant` places of the first block are empty, and the other blocks are full. */
typedef struct landing_list {
    landing_block *blocks;
    uint32_t vacant;
    uint32_t tiles; /* bit t + 1 for each tile t of the band that a landing can change */
} landing_list;

/* One thread's lists, and the memory that their blocks are cut from, which serves pass after pass. */
typedef struct own_landings {
    _Alignas(CACHE_LINE) landing_list *lists; /* [bands][tile columns] */
    struct landing_slab *slabs, *slab;        /* the first, and the one in use; NULL if no list has a block */
    int used;                                 /* blocks of that one */
} own_landings;

typedef struct landing_lists {
    own_landings *of_thread; /* NULL in a game without viruses */
    bool has_any;            /* from landings_wake until landings_clear */
} landing_lists;

/* The most bytes that the lists and the workers' copies take, with up to `landings` in a pass. */
uint64_t landings_memory(const tile_layout *layout, int lanes, uint64_t landings);

/* Makes empty lists. Pre: *landings is all 0. Post: false if memory is short; it needs landings_free either way. */
bool landings_create(landing_lists *landings, const tile_layout *layout);

void landings_free(landing_lists *landings, const tile_layout *layout);

/* Lists landings wherever they can affect the stripe. Post: false if memory is short. */
bool landings_add(landing_lists *landings, const stripe_spec *spec, const tile_layout *layout, int thread,
                  const virus_place *places, int64_t count);

/* Adds the tiles that the landings can change to both sets. Pre: all landings of the pass are listed. */
void landings_wake(landing_lists *landings, const tile_layout *layout, tile_set *now, tile_set *next);

/* One thread's list for a stack's band and tile column. */
static inline const landing_list *landings_of(const landing_lists *landings, const tile_layout *layout, int thread,
                                              const tile_stack *stack) {
    return &landings->of_thread[thread].lists[stack->band * layout->tile_cols + stack->tile_col];
}

/* Empties all lists. */
void landings_clear(landing_lists *landings, const tile_layout *layout);

#endif
