/* Which tiles a pass must compute.
 *
 * A tile's next cells depend only on the cells within MAX_DEPTH of it. If none of those has changed since a pass of
 * this depth left the tile as it was, this pass would do the same: the tile can sleep. That covers empty space, still
 * lifes, and every oscillator whose period divides the depth.
 *
 * A change makes the tiles near it *woken*. The next pass plays them, whatever its depth, and leaves them *stale* for
 * the other depths that are in use. */
#ifndef GOL_GRID_TILED_STATE_ACTIVITY_H
#define GOL_GRID_TILED_STATE_ACTIVITY_H

#include "grid/tiled/state/stacks.h"

/* Invariant: depth is 0, or `stale` lists the sectors whose mask for it is not 0. */
typedef struct depth_in_use {
    int depth;
    int64_t last_pass;
    sector *stale;
} depth_in_use;

/* Invariant: a sector with woken tiles is either among the `listed`, which are in order, or in the list `woken`. */
typedef struct tile_activity {
    const tile_layout *layout;
    tile_directory *sectors;
    bool wrap;
    int lanes;
    keyed_sector *listed;
    int64_t listed_count, listed_capacity;
    sector *woken;
    sector *awake; /* those with tiles that this pass has yet to stack */
    depth_in_use depths[DEPTHS_KEPT];
    int present; /* among the depths */
    int64_t passes, last_sweep, sweep_count;
    stack_list played; /* all of the present pass, or else of the last */
} tile_activity;

/* The most bytes that the lists take. */
uint64_t activity_memory(const tile_layout *layout);

void activity_free(tile_activity *activity);

/* Puts every tile to sleep, and forgets all depths. */
void activity_forget(tile_activity *activity);

/* Makes `depth` the present one, and now and then frees the sectors that are no longer needed. Pre: no pass has begun.
 * Post: false if nothing is known about that depth, so the caller must wake all that may change. */
bool activity_choose_depth(tile_activity *activity, int depth);

/* Wakes tiles of a sector for the next pass to begin. Several threads may call this at once. */
void activity_wake(tile_activity *activity, sector *of, unsigned tiles);

typedef enum wake_kind {
    WAKE_EXISTING, /* for the next pass, on any thread; it fails if a sector is missing */
    WAKE_NEXT,     /* for the next pass, on one thread; it makes sectors, and fails if memory is short */
    WAKE_NOW       /* likewise, for the pass that has begun */
} wake_kind;

/* Wakes every tile that reads a cell which has changed in that sector. Post: false if it failed for some. */
bool activity_wake_readers(tile_activity *activity, sector *of, const tile_changes *changes, wake_kind kind);

/* Wakes a sector's `tiles`, and those to their west and east if the `change` of a word column is near those. */
bool activity_wake_level(tile_activity *activity, sector *of, unsigned tiles, uint64_t change, wake_kind kind);

/* Notes the OR of the changed bits in each half of the rows of a sector's tile. */
void changes_add(tile_changes *changes, const tile_layout *layout, int64_t tile_col, int tile,
                 const uint64_t change[HALVES]);

static inline unsigned changed_tiles(const tile_changes *changes) {
    return changes->in[ANYWHERE][UPPER_HALF] | changes->in[ANYWHERE][LOWER_HALF];
}

/* Picks, among a sector's woken `tiles`, those that may change or add to a measure. */
typedef unsigned tile_sieve(const void *context, const sector *of, unsigned tiles);

/* Begins a pass. `sieve` may be NULL. Post: `played` has the awake tiles of tile rows first..end - 1, in the order of
 * their sectors; or false, if memory is short. */
bool activity_begin(tile_activity *activity, int64_t first, int64_t end, tile_sieve *sieve, const void *context);

/* Appends the other awake tiles, in no order. Post: those are *rest; or false, if memory is short. */
bool activity_stack_rest(tile_activity *activity, stack_list *rest);

#endif
