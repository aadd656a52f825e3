/* The rows that a panel borrows for one pass: from the panels beside it, or in a box from another stripe. */
#ifndef GOL_GRID_PANELS_HALOS_H
#define GOL_GRID_PANELS_HALOS_H

#include "grid/panels/panels.h"

/* The bytes of a box for a pass of that depth. It is uint64_t[tile columns][planes][words][depth]. */
size_t panel_box_size(const panel_layout *layout, int depth);

/* Whether a panel's halo on some side comes from another stripe. */
bool panel_is_outer(const panelled *self, int64_t index);

/* Packs the rows that other stripes borrow. Post: the buffers are for the link's `start`. */
halo_buffers panels_pack(const panelled *self, int depth);

/* Fills the halos that come from within the stripe, which on a torus may be its own neighbour.
 * Pre, for the next one too: the live cells are private, and no panel has been played. */
void panel_borrow(const panelled *self, int64_t index, int depth);

/* Fills those that came in boxes. Panels that are not outer may have been played. */
void panels_unpack(const panelled *self, int depth);

#endif
