/* One rank's rows of a grid: the live cells, their snapshots, and the passes that advance them. A stripe knows nothing
 * of ranks. NULL is the stripe of an idle rank: it has no rows, and every call on it succeeds. */
#ifndef GOL_GRID_STRIPE_H
#define GOL_GRID_STRIPE_H

#include "kernel/kernel.h"

#include <gol/rows.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct stripe stripe;

/* The grids that a stripe can hold. One with n slots has the first n. */
typedef enum slot_id { SLOT_LIVE, SLOT_SNAPSHOT_A, SLOT_SNAPSHOT_B, SLOT_ORIGIN, SLOTS } slot_id;

/* All that a stripe is made from. Invariant: stripe_spec_is_valid. */
typedef struct stripe_spec {
    int64_t grid_rows, cols;
    int64_t first_row, rows;
    const gol_ruleset *rule; /* outlives the stripe */
    int64_t viruses;
    bool wrap;
    bool is_dense; /* expected to be busy all over; otherwise tiles are narrower, so that more of the grid can sleep */
    int slots;
    int threads;
    const kernel_table *kernel;
    /* From stripe_choose_storage, and the same for all stripes of a grid: */
    const struct storage_table *storage;
    int max_depth;         /* of a pass; no more than `rows` where there are halos */
    int snapshot_interval; /* the generations that make a snapshot worth its cost */
} stripe_spec;

/* What a pass can add up for each generation. Each is a sum over rows, so no split into stripes changes its total.
 * MEASURE_COUNT + s - 1 counts the cells that are shown as state s. */
typedef enum measure_kind {
    MEASURE_SAMPLE,      /* a fingerprint of one row in TILE_ROWS; only if stripe_has_sample */
    MEASURE_FINGERPRINT, /* a fingerprint of all rows */
    MEASURE_COUNT,
    MEASURES = MEASURE_COUNT + MAX_STATES - 1
} measure_kind;

/* Bit m asks for measure_kind m. */
typedef unsigned measure_set;

typedef struct pass_sums {
    uint64_t of[MEASURES][MAX_DEPTH];
} pass_sums;

typedef enum side_id { SIDE_ABOVE, SIDE_BELOW, SIDES } side_id;

/* Invariant: a side that has no neighbour has NULL buffers; the others have `size` bytes. */
typedef struct halo_buffers {
    const void *outgoing[SIDES];
    void *incoming[SIDES];
    size_t size;
} halo_buffers;

/* Carries halos to and from other stripes. A pass calls `start` once, `poll` now and then, and `finish` once, all on
 * the caller's thread. */
typedef struct halo_link {
    void *context;
    void (*start)(void *context, const halo_buffers *buffers);
    void (*poll)(void *context);
    void (*finish)(void *context);
} halo_link;

bool stripe_spec_is_valid(const stripe_spec *spec);

/* Completes a spec, which may have no rows. `is_alone` says that no other rank has a part in the game, and `shortest`
 * is the fewest rows that any stripe has. Post: the storage is the first that does not decline the game. */
void stripe_choose_storage(stripe_spec *spec, bool is_alone, int64_t shortest);

/* Whether MEASURE_SAMPLE says enough about that grid to be worth taking. */
bool stripe_has_sample(const stripe_spec *spec);

/* How many rows travel in one block: whole tiles, as many as fit the cache, but no more than `rows`. */
int64_t stripe_block_rows(const stripe_spec *spec, int64_t rows);

/* The most bytes that such a stripe takes, with up to `landings` in each pass. Pre: `spec` is valid. */
uint64_t stripe_memory(const stripe_spec *spec, uint64_t landings);

/* The most bytes that such a stripe sends to one side in one pass. Pre: `spec` is valid. */
size_t stripe_halo_size(const stripe_spec *spec);

/* A number that two stripes of one grid share only if they make the same fingerprints from the same cells.
 * Pre: `spec` is valid, but may have no rows. */
uint64_t stripe_fingerprint_kind(const stripe_spec *spec);

/* Makes a stripe whose slots are all dead. Pre: `spec` is valid. Post: NULL if memory is short. */
stripe *stripe_create(const stripe_spec *spec);

void stripe_free(stripe *self);

/* The threads that its passes use. */
int stripe_threads(const stripe *self);

/* The cell updates that its passes have computed; those of sleeping cells do not count. */
double stripe_updates(const stripe *self);

/* Every call below needs slots that the stripe has, and rows, numbered as in the grid, that are its own. One that
 * returns false for want of memory leaves the cells undefined. Blocks of rows are fastest if they start a multiple of
 * TILE_ROWS after the stripe's first. */

/* Puts rows into a slot; bits past the last column are ignored. Pre: `thread` is below stripe_threads. Several may
 * write at once, in blocks that start on such a multiple, if no pass has run since the last write. */
bool stripe_write(stripe *self, int thread, slot_id slot, const gol_rows *rows);

/* Fetches rows from a slot; several threads may do so at once.
 * Post: true, and `rows` is filled; or false, they are all dead, and `rows` is untouched. */
bool stripe_read(const stripe *self, slot_id slot, const gol_rows *rows);

/* Fills the live cells with the stripe's part of that soup. */
bool stripe_sow(stripe *self, soup_recipe recipe);

/* Makes slot `to` equal to slot `from`. */
void stripe_copy(stripe *self, slot_id to, slot_id from);

/* Whether every cell is the same in both slots. */
bool stripe_equal(const stripe *self, slot_id a, slot_id b);

/* The most landings that a stripe takes in one call. So many stay in the level-1 cache. */
enum { LANDINGS_AT_ONCE = 512 };

/* Gives the next pass some landings of one step, each as a cell_word. They may be anywhere in the grid; it applies
 * those that can affect this stripe. Several threads may call this at once. Pre: the game has viruses, `step` is below
 * the next pass's depth, `thread` is below stripe_threads, and count <= LANDINGS_AT_ONCE. `cells` may be read up to a
 * multiple of MAX_LANES. */
bool stripe_land(stripe *self, int thread, int step, const uint64_t *cells, int count);

/* Plays one pass. Pre: 1 <= depth <= max_depth; `link` is not NULL if the grid has other stripes, which call this too.
 * Post: the live cells are `depth` generations on, and sums->of[m][step] is set for each measure asked for. */
bool stripe_advance(stripe *self, int depth, measure_set measures, const halo_link *link, pass_sums *sums);

/* Measures the live cells as they are. Post: sums->of[m][0] is set for each measure asked for. */
void stripe_measure(stripe *self, measure_set measures, pass_sums *sums);

#endif
