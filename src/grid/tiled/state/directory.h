/* Where a stripe's tiles are. They are kept by *sector*: the tiles that one band has in one tile column. Only a sector
 * in which something is, or may soon be, exists, so the size of the grid costs nothing. */
#ifndef GOL_GRID_TILED_STATE_DIRECTORY_H
#define GOL_GRID_TILED_STATE_DIRECTORY_H

#include "grid/geometry/layout.h"
#include "grid/tiled/state/pool.h"

enum { DEPTHS_KEPT = 4 }; /* passes of so many different depths can take turns without waking anything */

/* All that is known of one tile's place. NULL stands for a dead tile, and for terms that are all 0. */
typedef struct tile_entry {
    uint64_t *of_slot[SLOTS];
    uint64_t *fresh;    /* a pass's result, until no stack reads the tile that it replaces */
    uint64_t *terms;    /* what it adds to the measures of each step */
    uint64_t change[2]; /* by the last pass that played it: the OR of the bits that did, in each half of its rows */
} tile_entry;

typedef struct sector sector;

/* Masks have bit t for tile t. Each `next` links the sector into a list, in the file that is named. */
struct sector {
    int32_t band, tile_col;
    sector *around[3][3]; /* [row][column], with itself in the middle; never across a torus's seam */
    /* activity.h */
    uint16_t woken, awake, stale[DEPTHS_KEPT];
    bool is_listed;
    sector *next_woken, *next_awake, *next_stale[DEPTHS_KEPT];
    /* halo.h */
    uint64_t *halo[SIDES];
    sector *next_offered[SIDES];
    bool is_offered[SIDES];
    /* sieve.h */
    uint16_t living;
    /* landings.h */
    int32_t landing_list;
    tile_entry tiles[];
};

/* Invariant: `all` has each sector once, and so has `table`, a hash table with mask + 1 >= 2 * count cells. `nowhere`
 * is all 0, and stands for every sector that does not exist. */
typedef struct tile_directory {
    size_t sector_size;
    block_pool *pool;
    sector *nowhere;
    sector **all, **table;
    int64_t count, capacity;
    uint64_t mask;
} tile_directory;

/* The most bytes that a directory takes, once all the layout's sectors exist. */
uint64_t directory_memory(const stripe_spec *spec, const tile_layout *layout);

/* Makes an empty one. Pre: *sectors is all 0. Post: false if memory is short; it needs directory_free either way. */
bool directory_create(tile_directory *sectors, const stripe_spec *spec, const tile_layout *layout,
                      memory_budget *budget);

void directory_free(tile_directory *sectors);

/* Finds a sector, whose place may be outside the stripe. Post: it, or `nowhere`. */
sector *sector_at(const tile_directory *sectors, int64_t band, int64_t tile_col);

/* Finds a sector, or makes it. Pre: its place is in the stripe; no other thread is using the directory.
 * Post: NULL if memory is short. */
sector *sector_made_at(tile_directory *sectors, int64_t band, int64_t tile_col);

/* Frees the sectors that hold nothing and are in no list. */
void directory_sweep(tile_directory *sectors, const tile_layout *layout);

/* Orders sectors by band, and then by tile column. */
static inline uint64_t sector_key(const sector *of) { return (uint64_t)of->band << 32 | (uint64_t)of->tile_col; }

typedef struct keyed_sector {
    uint64_t key;
    sector *sector;
} keyed_sector;

void sectors_sort(keyed_sector *sectors, int64_t count);

/* The tiles of a sector that are not dead in a slot. */
unsigned sector_occupied(const sector *of, const tile_layout *layout, slot_id slot);

#endif
