/* One thread plays one panel through a pass, a slice at a time. */
#ifndef GOL_GRID_PANELS_SLICES_H
#define GOL_GRID_PANELS_SLICES_H

#include "grid/panels/panels.h"

/* The bytes that a worker's arrays take. */
uint64_t slices_memory(const stripe_spec *spec, const panel_layout *layout);

/* Gives a worker its arrays. Post: false if memory is short. */
bool slices_equip(panel_worker *worker, const stripe_spec *spec, const panel_layout *layout);

/* What a pass does with each panel. */
typedef struct panel_task {
    int depth;
    measure_set measures;
    const halo_link *busy_link; /* to be polled, or NULL */
} panel_task;

/* Advances the panel's live cells, and adds their measures to the worker's sums.
 * Pre: they are private, and have `depth` rows of halo on each side that is no dead edge; the hits are sorted. */
void slices_play(panel_worker *worker, const panelled *self, panel *of, panel_task task);

/* Adds the measures of its live cells, as they are, to the worker's sums for step 0. */
void slices_measure(panel_worker *worker, const panelled *self, const panel *of, measure_set measures);

#endif
