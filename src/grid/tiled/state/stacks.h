/* The work of a pass, as stacks of tiles. */
#ifndef GOL_GRID_TILED_STATE_STACKS_H
#define GOL_GRID_TILED_STATE_STACKS_H

#include "grid/tiled/state/directory.h"

enum { MOST_STACKS = MAX_BAND_TILES / 2 }; /* of one sector */

enum { NEAR_WEST, ANYWHERE, NEAR_EAST, COLUMN_PARTS };
enum { UPPER_HALF, LOWER_HALF, HALVES };

/* Which tiles of a sector changed, by the part of them that did. */
typedef struct tile_changes {
    uint16_t in[COLUMN_PARTS][HALVES];
} tile_changes;

/* Tiles one below another in one sector: one lane's work. Invariant: length >= 1, and first + length <= band_tiles. */
typedef struct tile_stack {
    int64_t work_before; /* of the stacks listed before it */
    sector *sector;
    int32_t tile_col, band, tile_row;
    int16_t first, length; /* among the sector's tiles */
    tile_changes changes;
    bool is_committed, has_woken;
} tile_stack;

/* Stacks that threads can play at once. */
typedef struct stack_list {
    tile_stack *stacks;
    int64_t count;
    int64_t capacity; /* if it owns them */
} stack_list;

/* The work of all the list's stacks. A stack's halos cost about as much as one more tile. */
static inline int64_t list_work(stack_list list) {
    if (list.count == 0) {
        return 0;
    }
    const tile_stack *const last = &list.stacks[list.count - 1];
    return last->work_before + last->length + 1 - list.stacks[0].work_before;
}

/* Appends a sector's tiles to a list. Pre: it has room for MOST_STACKS more. */
void stacks_add(stack_list *list, const tile_layout *layout, sector *of, unsigned tiles);

/* The same for a list that owns its stacks, and grows. Post, for the next one too: false if memory is short. */
bool stacks_append(stack_list *list, const tile_layout *layout, sector *of, unsigned tiles);

/* Cuts up the longest of a few stacks, if that makes batches of that many lanes shorter. They stay in order. */
bool stacks_level(stack_list *list, const tile_layout *layout, int lanes);

#endif
