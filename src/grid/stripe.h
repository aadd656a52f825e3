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

/* How much of a row is played as one. Narrow tiles are slower, but more of them can sleep. Whole rows never do: they
 * are kept in panels, which stay in the kernel's layout. */
typedef enum width_choice { TWO_WORDS, FOUR_WORDS, EIGHT_WORDS, WIDEST_TILES, WHOLE_ROWS, WIDTH_CHOICES } width_choice;

/* The most rows or columns of a grid, which may be the plane. */
#define MAX_STRIPE_SIDE (INT64_C(1) << 33)

/* All that a stripe is made from. Invariant: stripe_spec_is_valid. */
typedef struct stripe_spec {
    int64_t grid_rows, cols;
    int64_t first_row, rows;
    const gol_ruleset *rule; /* outlives the stripe */
    int64_t viruses;
    bool wrap;
    bool is_dense;  /* expected to fill the grid, and known to fit if it does; otherwise memory is asked for as it grows
                     */
    bool is_slight; /* on the plane, and expected to be little life for one thread */
    width_choice width; /* WHOLE_ROWS becomes WIDEST_TILES unless the storage that is chosen has panels */
    int slots;
    bool is_thrifty; /* with each snapshot, the game gives up the other if stripe_holds_apart */
    int threads;
    const kernel_table *kernel;
    /* From stripe_choose_storage, and the same for all stripes of a grid: */
    const struct storage_table *storage;
    int max_depth;         /* of a pass; no more than `rows` where there are halos */
    int snapshot_interval; /* the generations that make a snapshot worth its cost */
    bool samples_by_count; /* which do not depend on the tiles' width */
} stripe_spec;

/* What a pass can add up for each generation. Each is a sum over rows, so no split into stripes changes its total.
 * MEASURE_COUNT + s - 1 counts the cells that are shown as state s. */
typedef enum measure_kind {
    MEASURE_SAMPLE,      /* a fingerprint of a few rows or columns; only if stripe_has_sample */
    MEASURE_FINGERPRINT, /* a fingerprint of all rows */
    MEASURE_COUNT,
    MEASURES = MEASURE_COUNT + MAX_STATES - 1
} measure_kind;

/* Bit m asks for each of the first two kinds. The bits above those are a number: how many states are counted. */
typedef unsigned measure_set;

/* The measure after the last of a set. */
static inline int measures_end(measure_set measures) { return MEASURE_COUNT + (int)(measures >> MEASURE_COUNT); }

/* Whether `measure` is in the set. */
static inline bool is_asked(measure_set measures, int measure) {
    return measure < MEASURE_COUNT ? (measures >> measure & 1) != 0 : measure < measures_end(measures);
}

/* The first measure of the set from `measure` on, or its end. */
static inline int measure_from(measure_set measures, int measure) {
    return measure < MEASURE_COUNT ? measure + __builtin_ctz((measures | 1U << MEASURE_COUNT) >> measure) : measure;
}

#define EACH_MEASURE(measure, measures) \
    for (int measure = measure_from(measures, 0); (measure) < measures_end(measures); \
         (measure) = measure_from(measures, (measure) + 1))

/* How many there are in the set. */
static inline int measures_in(measure_set measures) {
    return measures_end(measures) - !is_asked(measures, MEASURE_SAMPLE) - !is_asked(measures, MEASURE_FINGERPRINT);
}

/* It is large, so only the measures in use are ever touched. */
typedef struct pass_sums {
    uint64_t of[MEASURES][MAX_DEPTH];
} pass_sums;

typedef enum side_id { SIDE_ABOVE, SIDE_BELOW, SIDES } side_id;

/* Invariant: `outgoing` is NULL on a side that takes no part, and else has `size` bytes; `incoming` has room for
 * stripe_halo_size. */
typedef struct halo_buffers {
    const void *outgoing[SIDES];
    void *incoming[SIDES];
    size_t size[SIDES];
} halo_buffers;

/* Carries halos to and from other stripes. A pass calls `start`, `poll` now and then, and `finish`, all on the caller's
 * thread; and again if a neighbour has more than fits. */
typedef struct halo_link {
    void *context;
    void (*start)(void *context, const halo_buffers *buffers);
    void (*poll)(void *context);
    void (*finish)(void *context);
} halo_link;

/* Patches without words, in order. All zeros is an empty list; `patches` is for memory_free. */
typedef struct patch_list {
    gol_patch *patches;
    int64_t count, capacity;
} patch_list;

enum {
    BRIDGED_WORDS = 2,    /* listed patches that lie side by side have more dead words between them */
    BLOCK_WORDS = 1 << 15 /* so many stay in the cache */
};

/* The costs of a stripe, in steps of a word for a pass, which take some 6 ns. All are sums over stripes. */
typedef struct stripe_survey {
    uint64_t present;                   /* of the last pass */
    uint64_t cost[WIDTH_CHOICES];       /* of that pass, in each width */
    uint64_t rebuilding[WIDTH_CHOICES]; /* of moving all slots into that width */
} stripe_survey;

/* The words of a rectangle's cells, as a patch has them. */
static inline int64_t region_words(gol_region region, int planes) {
    return region.rows * planes * gol_row_words(region.cols);
}

/* The part of a rectangle that is in the stripe. Post: it may be empty. */
gol_region stripe_clip(const stripe_spec *spec, gol_region region);

bool stripe_spec_is_valid(const stripe_spec *spec);

/* Completes a spec, which may have no rows. `is_alone` says that no other rank has a part in the game, and `shortest`
 * is the fewest rows that any stripe has. Post: the storage is the first that does not decline the game. */
void stripe_choose_storage(stripe_spec *spec, bool is_alone, int64_t shortest);

/* Whether MEASURE_SAMPLE says enough about that grid to be worth taking. */
bool stripe_has_sample(const stripe_spec *spec);

/* How many rows of that width travel in one block: whole tiles, as many as fit the cache, but no more than `rows`. */
int64_t block_rows_for(int64_t cols, int planes, int64_t rows);

/* The most bytes that such a stripe takes, with up to `landings` in each pass. Pre: `spec` is valid. */
uint64_t stripe_memory(const stripe_spec *spec, uint64_t landings);

/* The most bytes that such a stripe sends to one side at once. Pre: `spec` is valid. */
size_t stripe_halo_size(const stripe_spec *spec);

/* A number that two stripes of one grid share only if they make the same fingerprints from the same cells.
 * Pre: `spec` is valid, but may have no rows. */
uint64_t stripe_fingerprint_kind(const stripe_spec *spec);

/* How much of a search for a cycle holds under another spec or release. */
typedef enum kept_keys { KEPT_NONE, KEPT_SAMPLES, KEPT_ALL } kept_keys;

/* Gives a spec the storage, the width and the samples that keys of that kind were made with, if it can. */
kept_keys stripe_adopt_keys(stripe_spec *spec, uint64_t kind);

/* Makes a stripe whose slots are all dead. Pre: `spec` is valid. Post: NULL if memory is short. */
stripe *stripe_create(const stripe_spec *spec);

void stripe_free(stripe *self);

/* The threads that its passes use. */
int stripe_threads(const stripe *self);

/* The most of the `offered` threads that a stripe of its size uses, whether or not it is a medium grid. */
int stripe_most_threads(const stripe *self, int offered);

/* The cell updates that its passes have computed; those of sleeping cells do not count. */
double stripe_updates(const stripe *self);

/* Says that a stripe takes over from one that had computed so many. */
void stripe_add_updates(stripe *self, double updates);

/* Every call below needs slots that the stripe has. Rows and columns are numbered as in the grid, and `words` lie as a
 * patch's do, though `where` may start in any column. A call that returns false for want of memory leaves the cells
 * undefined. Rectangles are fastest if they start a multiple of TILE_ROWS after the stripe's first row. */

/* Replaces a rectangle's cells; bits past its last column are ignored. Pre: it lies in the stripe, and `thread` is
 * below stripe_threads. Several may write at once, in different rows of tiles, if no pass has run since the last write.
 */
bool stripe_write(stripe *self, int thread, slot_id slot, gol_region where, const uint64_t *words);

/* Fetches a rectangle's cells; several threads may do so at once. Pre: its rows are the stripe's, and its columns lie
 * less than 64 outside. Post: true, and `words` is filled; or false, all are dead, and `words` is untouched. */
bool stripe_read(const stripe *self, slot_id slot, gol_region where, uint64_t *words);

/* Lists rectangles that hold all cells of `within` that are in the stripe and not dead. They count from its corner, and
 * no two have parts of one row of tiles unless they have the same rows. Pre: the list is empty. */
bool stripe_list(const stripe *self, slot_id slot, gol_region within, patch_list *list);

/* Makes the live cells the stripe's part of a soup, whose corner is that of `where`. */
bool stripe_sow(stripe *self, soup_recipe recipe, gol_region where);

/* Makes slot `to` equal to slot `from`. */
void stripe_copy(stripe *self, slot_id to, slot_id from);

/* Whether every cell is the same in both slots. */
bool stripe_equal(const stripe *self, slot_id a, slot_id b);

/* Whether slot `a` takes more than a small part of a full stripe's memory, beyond what it shares with slot `b`.
 * Pre: stripe_can_rearrange. */
bool stripe_holds_apart(const stripe *self, slot_id a, slot_id b);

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

/* Whether the game has grown so that, given those threads, it is better no longer taken to be slight. */
bool stripe_is_outgrown(const stripe *self, int threads);

/* That spec with the next storage that takes the game, which is then not slight.
 * Pre: not stripe_can_rearrange, so no other rank has a part in the game. */
stripe_spec stripe_spec_fallback(const stripe_spec *spec);

/* Whether stripes of that spec can be made again with other rows or widths. */
bool stripe_can_rearrange(const stripe_spec *spec);

/* That spec with another width, or with the widest tiles if whole rows do not suit the game.
 * Pre: stripe_can_rearrange. */
stripe_spec stripe_spec_in_width(const stripe_spec *spec, width_choice width);

/* Whether a stripe of one spec can take its rows from one of the other by stripe_inherit. */
bool stripe_can_inherit(const stripe_spec *spec, const stripe_spec *old);

/* Gives a new stripe the rows that it shares with an old one, in every slot, much faster than as patches.
 * Pre: stripe_can_inherit, and their first rows differ by whole tiles. */
bool stripe_inherit(stripe *self, const stripe *old);

/* Describes the last pass. Pre, for the next one too: stripe_can_rearrange, and the cells are as that pass left them.
 */
stripe_survey stripe_take_survey(const stripe *self);

/* The border between rows of tiles above which that `share`, from 0 to 1, of its work lay. Pre: `self` is not NULL. */
int64_t stripe_row_after(const stripe *self, double share);

#endif
