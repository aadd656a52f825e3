/* The virus landings of one pass, sorted by the stack that must apply them. A landing near a border is listed for each
 * band and tile column whose halo or margin holds it. */
#ifndef GOL_GRID_TILED_LANDINGS_H
#define GOL_GRID_TILED_LANDINGS_H

#include "grid/tiled/activity.h"
#include "grid/tiled/layout.h"

typedef struct placed_landing {
    int16_t row; /* from the band's first */
    uint8_t word, bit;
} placed_landing;

/* There is a list for each band, tile column and step.
 * Invariant: `count` <= `capacity` landings are in `added`, each with its list; `hit` has the tiles that they can
 * change. ends[list] is the list's length until landings_sort, and from then on where it ends in `sorted`. */
typedef struct landing_lists {
    int64_t *ends; /* NULL in a game without viruses */
    struct listed_landing *added;
    placed_landing *sorted;
    int64_t count, capacity;
    tile_set hit;
} landing_lists;

/* The most bytes that the lists take, with up to `landings` in a pass. */
uint64_t landings_memory(const tile_layout *layout, uint64_t landings);

/* Makes empty lists. Pre: *landings is all 0. Post: false if memory is short; it needs landings_free either way. */
bool landings_create(landing_lists *landings, const tile_layout *layout);

void landings_free(landing_lists *landings);

/* Lists a landing wherever it can affect the stripe. Post: false if memory is short. */
bool landings_add(landing_lists *landings, const stripe_spec *spec, const tile_layout *layout, landing where);

/* Puts each list's landings together, where a stack finds them without cache misses. Pre: they are not sorted. */
void landings_sort(landing_lists *landings, const tile_layout *layout);

/* Finds a stack's landings for that step. Pre: they are sorted. Post: returns how many; they start at *first. */
int64_t landings_of(const landing_lists *landings, const tile_layout *layout, const tile_stack *stack, int step,
                    const placed_landing **first);

/* Empties all lists. */
void landings_clear(landing_lists *landings, const tile_layout *layout);

#endif
