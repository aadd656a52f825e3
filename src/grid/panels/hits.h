/* The virus landings of one pass over panels. Each thread collects its own; the pass then sorts each step's by their
 * rows of tiles, so that a slice finds its landings side by side. */
#ifndef GOL_GRID_PANELS_HITS_H
#define GOL_GRID_PANELS_HITS_H

#include "base/memory.h"
#include "grid/geometry/panel_layout.h"

/* Its row is the stripe's, and may lie in a halo. */
typedef struct panel_hit {
    int32_t row, col;
} panel_hit;

typedef struct hit_list {
    panel_hit *hits;
    int64_t count, capacity;
} hit_list;

/* Invariant: the arrays are NULL in a game without viruses. */
typedef struct panel_hits {
    const stripe_spec *spec;
    const panel_layout *layout;
    hit_list *collected; /* [threads][MAX_DEPTH] */
    hit_list sorted[MAX_DEPTH];
    uint32_t *starts; /* [MAX_DEPTH][rows of tiles, and a few more]: where each one's begin in `sorted` */
    uint8_t shown_as[1 << MAX_PLANES]; /* for each set of the logic's planes */
} panel_hits;

/* The most bytes that they take, with up to `landings` in a pass. */
uint64_t hits_memory(const stripe_spec *spec, const panel_layout *layout, uint64_t landings);

/* Pre: *hits has its first two members, and else zeros. Post: false if memory is short; it needs hits_free either way.
 */
bool hits_create(panel_hits *hits);

void hits_free(panel_hits *hits);

/* Collects landings, as stripe_land has them. Post: false if memory is short. */
bool hits_add(panel_hits *hits, int thread, int step, const uint64_t *cells, int count);

/* Sorts what was collected for a step, in place of the last pass's. Threads may do so at once for different steps.
 * Post: false if memory is short; nothing is collected for it either way. */
bool hits_sort(panel_hits *hits, int step);

/* Some rows of a panel, just after a step. */
typedef struct infected_rows {
    panel_cells cells;
    int64_t top; /* the stripe's row that is the panel's row 0 */
    row_span rows, counted;
    unsigned planes; /* the logic's planes of an infection */
} infected_rows;

/* Puts a step's landings on those rows, and corrects `counts`, which count_panel made before. Pre: they are sorted. */
void hits_apply(const panel_hits *hits, int step, infected_rows where, uint64_t *counts);

#endif
