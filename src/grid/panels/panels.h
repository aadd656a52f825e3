/* A stripe stored as panels, shared by the files that implement it. A grid that is busy all over gains nothing from
 * sleep, so its rows stay in the kernel's layout and are played in place, without margins.
 *
 * A slot is a pointer in each panel. Cells that several slots share never change: the slot that is to change gets a
 * copy first. So a snapshot costs nothing until the next pass. */
#ifndef GOL_GRID_PANELS_PANELS_H
#define GOL_GRID_PANELS_PANELS_H

#include "base/memory.h"
#include "base/system/budget.h"
#include "grid/geometry/panel_layout.h"
#include "grid/panels/hits.h"
#include "grid/storage.h"

#include <omp.h>

/* A slot's cells have PANEL_HALO rows more at each end, which mean nothing between passes. A pass needs MAX_DEPTH, and
 * a step rounds its rows up to a pair. */
enum { PANEL_HALO = MAX_DEPTH + 1 };

/* What a survey plays of a panel: a tile's rows, and all that could wake it. */
enum { PROBE_ROWS = TILE_ROWS + 2 * MAX_DEPTH, MOST_PROBES = 16, REMEMBERED_PASSES = 16 };

/* How many probes it takes of a stripe with so many rows. Fewer than four would be too much a matter of chance. */
static inline int probes_for(int64_t rows) {
    return (int)min64(max64(rows / 1024, min64(divide_up(rows, 256), 4)), MOST_PROBES);
}

/* Invariant: a slot's `words` are NULL only if it is dead here, and no slot has those of `spare`. */
typedef struct panel {
    int64_t top; /* its first row in the stripe */
    int rows;
    panel_cells of_slot[SLOTS];
    panel_cells spare;  /* for the next copy, unless its `words` are NULL */
    panel_cells before; /* the live cells as the pass began */
} panel;

/* What one thread plays with. Invariant: the arrays lie in `storage`. */
typedef struct panel_worker {
    _Alignas(CACHE_LINE) uint64_t *storage;
    uint64_t *room;                    /* for a panel_slice */
    uint64_t *last_rows;               /* [MAX_DEPTH] rows: at each step, the last of the slice above */
    uint64_t *row_keys;                /* [rows of a slice][lanes] */
    uint64_t *sums;                    /* [measures][MAX_DEPTH] */
    _Alignas(CACHE_LINE) int64_t next; /* the first of its share of the panels that no thread has taken */
} panel_worker;

/* Invariant: `layout` is that of the spec; a side without another stripe has NULL boxes. */
typedef struct panelled {
    stripe base;
    panel_layout layout;
    int offered_threads;
    int64_t passes;
    uint8_t depths[REMEMBERED_PASSES]; /* of the last ones, in a ring */
    memory_budget budget;
    panel *panels;
    panel_worker *workers;
    uint64_t *outgoing[SIDES], *incoming[SIDES];
    panel_hits hits;
    omp_lock_t lock; /* for threads that write at once, or that wait for the halos */
} panelled;

/* The most rows that one step of a slice plays. The last slice takes the rows that are left over. */
static inline int slice_most_rows(const panel_layout *layout) { return 2 * layout->slice_rows + 2 * MAX_DEPTH; }

/* The bytes of one slot of a panel with so many rows. */
size_t cells_size(const panel_layout *layout, int64_t rows);

/* Makes dead cells for so many rows. Post: their `words` are NULL if memory is short. */
panel_cells cells_create(const panel_layout *layout, int64_t rows);

/* Pre: they are from cells_create with those rows, or have no words. */
void cells_free(const panel_layout *layout, panel_cells cells, int64_t rows);

/* Copies rows, or makes them dead if `from` has no words. */
void cells_copy_rows(const panel_layout *layout, panel_cells to, int to_row, panel_cells from, int from_row, int rows);

/* Whether the first rows are the same in both, either of which may have no words. */
bool cells_equal(const panel_layout *layout, panel_cells a, panel_cells b, int rows);

/* Between some rows of one tile column and uint64_t[planes][words][stride], which is alike on every CPU. */
void cells_get_tile(const panel_layout *layout, panel_cells from, int64_t tile_col, row_span rows, uint64_t *tile,
                    int stride);
void cells_put_tile(const panel_layout *layout, panel_cells to, int64_t tile_col, row_span rows, const uint64_t *tile,
                    int stride);

/* Whether a slot has cells that no slot before it has. */
bool panel_is_first_with(const panel *of, slot_id slot);

/* Gives a slot of a panel cells that no other slot has, so that they may change. Threads may do so at once for
 * different panels. Post: false if memory is short. */
bool panel_make_private(panelled *self, panel *of, slot_id slot);

/* Puts other cells into a slot of a panel. Pre: they are another slot's there, or have no words. */
void panel_replace(panelled *self, panel *of, slot_id slot, panel_cells cells);

#endif
