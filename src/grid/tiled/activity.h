/* Which tiles a pass must compute.
 *
 * A tile's next cells depend only on the cells within the pass's depth of it. If none of those changed in the last
 * pass, and this pass is as deep, then it would compute the same cells again: the tile can sleep. That covers empty
 * space, still lifes, and every oscillator whose period divides the depth. */
#ifndef GOL_GRID_TILED_ACTIVITY_H
#define GOL_GRID_TILED_ACTIVITY_H

#include "grid/tiled/layout.h"

/* A set of tiles. Invariant: bit t of masks[band * tile_cols + tile_col] is tile t of that band and tile column. */
typedef struct tile_set {
    uint16_t *masks;
} tile_set;

/* Which tiles of a stack changed, as bits from its first; and which did so near an edge that a neighbour reads. */
typedef struct stack_changes {
    uint16_t any, upper, lower, west, east;
} stack_changes;

/* Tiles one below another in one band and tile column: one lane's work. Invariant: 1 <= length <= band_tiles. */
typedef struct tile_stack {
    int64_t work_before; /* of the stacks listed before it */
    int32_t tile_col, band, tile_row;
    int16_t length;
    stack_changes changes;
} tile_stack;

/* Stacks that threads can play at once. Invariant: they are in the order of their bands. */
typedef struct stack_list {
    tile_stack *stacks;
    int64_t count;
} stack_list;

/* The work of all the list's stacks. A stack's halos cost about as much as one more tile. */
static inline int64_t list_work(stack_list list) {
    return list.count == 0 ? 0 : list.stacks[list.count - 1].work_before + list.stacks[list.count - 1].length + 1;
}

/* The most stacks that one set can give, even if it is listed in three ranges. */
int64_t max_stacks(const tile_layout *layout);

/* Makes an empty set. Post: false if memory is short. */
bool tile_set_create(tile_set *set, const tile_layout *layout);

void tile_set_clear(tile_set *set, const tile_layout *layout);

/* Adds that tile column's tiles that hold any of rows first..last of the stripe; rows outside it are ignored. */
void tile_set_add_rows(tile_set *set, const tile_layout *layout, int64_t tile_col, int64_t first, int64_t last);

/* The same, for the tile columns within a pass's reach of this one as well. */
void tile_set_add_around(tile_set *set, const tile_layout *layout, bool wrap, int64_t tile_col, int64_t first,
                         int64_t last);

/* Adds every tile that reads a cell which `stack` changed. Several threads may call this at once. */
void tile_set_add_readers(tile_set *set, const tile_layout *layout, bool wrap, const tile_stack *stack);

/* Appends the set's tiles in tile rows first..end - 1 to `list`. Pre: the list's stacks lie above those rows. */
void tile_set_list(const tile_set *set, const tile_layout *layout, int64_t first, int64_t end, stack_list *list);

/* Records what became of the stack's tile `index`, given the OR of the changed bits in each half of its rows.
 * Post: returns whether it changed. */
bool stack_note_changes(tile_stack *stack, const tile_layout *layout, int index, uint64_t upper, uint64_t lower);

#endif
