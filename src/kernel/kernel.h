/* The rules as bit-sliced logic. The code in body/ is written once over a vector type, and each file in isa/ compiles
 * it for one instruction set. All kernels take and give the same bits. */
#ifndef GOL_KERNEL_KERNEL_H
#define GOL_KERNEL_KERNEL_H

#include "kernel/shapes.h"

#include <gol/status.h>

#include <stdbool.h>
#include <stdint.h>

/* Checkpoints store fingerprints and samples. Raise these with any change to how they are made, so that old ones are
 * not trusted. The second is the first version whose samples are today's. */
enum { FINGERPRINT_VERSION = 2, SAMPLE_VERSION = 1 };

/* A soup's cells. Invariant: threshold <= 2^32, which is the density 1. */
typedef struct soup_recipe {
    uint64_t seed, threshold;
    bool has_ages; /* they are states 1, 2 and 3 in equal shares, not all state 1 */
} soup_recipe;

/* All that the viruses' moves follow from. */
typedef struct move_recipe {
    uint64_t seed;
    int64_t rows, cols;
} move_recipe;

enum { DIRECTION_BITS = 3, FINE_BATCH = 2 * MAX_LANES };

/* Invariant: `lanes` is a power of two up to MAX_LANES, and no function is NULL.
 * Every `batch` argument has that many lanes, and every `row` and `rows` lies within its height. */
typedef struct kernel_table {
    const char *name;
    int lanes;

    /* Fills rows row..row + rows - 1 of every lane from its tile's rows from `tile_row` on, margins included.
     * Pre: `rows` and `tile_row` are multiples of the lanes. */
    void (*load)(tile_batch *batch, int row, const tile_source *sources, int tile_row, int rows);

    /* Copies those rows of a column of cells, in every lane. Pre: the column that they go to is dead. */
    void (*copy_column)(tile_batch *batch, column_place to, column_place from, row_span rows);

    /* Advances those rows by one generation, and reads the row on either side. The columns change places, also with the
     * spare ones, so any other row is left undefined unless it is dead in them all. Pre: `rows` is even. */
    void (*step)(tile_batch *batch, const rule_logic *logic, int row, int rows);

    /* Clears, in those rows of one word column, the bits that are 0 in each lane's `keep`. */
    void (*fence)(tile_batch *batch, int word, const uint64_t *keep, int row, int rows);

    /* Counts the rows that are dead in all lanes, margins included, from `row` on in `direction`, up to `most`. */
    int (*dead_rows)(const tile_batch *batch, int row, int direction, int most);

    /* Sets the keys of those rows from each lane's `seeds` for row 0; rows from its `ends` on get none. */
    void (*key_rows)(tile_batch *batch, row_span rows, const uint64_t *seeds, const uint64_t *ends);

    /* The next three measure each lane of `tiles` tiles, the first of which is at `row`, as sums[tile][lane]. Dead rows
     * and rows without a key add 0.
     * A sample is of that row of each tile: a hash; or a count, which no change of the tiles' shape alters. */
    void (*sample)(const tile_batch *batch, int row, int tiles, bool is_count, uint64_t *sums);

    /* A hash of the rows within `live`. */
    void (*fingerprint)(const tile_batch *batch, int row, int tiles, row_span live, uint64_t *sums);

    /* The cells that are shown as each state after 0. One state's sums are `stride` words before the next one's.
     * Pre: tiles <= MAX_BAND_TILES; their rows have keys if the batch is ragged. */
    void (*count)(const tile_batch *batch, const gol_ruleset *rule, int row, int tiles, ptrdiff_t stride,
                  uint64_t *sums);

    /* Writes the TILE_ROWS rows from `row`, without margins, to each lane's `fresh` tile, and says what changed. */
    void (*store)(const tile_batch *batch, int row, tile_target *targets);

    /* Advances a slice by one generation. Its rows then lie as in panel_turned(cells), and no other row's cells have
     * changed. On a torus, the row at each end may keep a copy of its first cell beyond its last, until it is played.
     * Pre: the rule is not compiled, and makes no life from nothing. Post: `counts` is as from count_panel. */
    void (*step_panel)(const panel_shape *shape, const rule_logic *logic, panel_cells cells, const panel_slice *slice,
                       uint64_t *counts);

    /* Adds the cells of those rows that are shown as each state s after 0 to counts[(s - 1) * MAX_DEPTH]. */
    void (*count_panel)(const panel_shape *shape, logic_kind kind, panel_cells cells, row_span rows, uint64_t *counts);

    /* A row's count, as `sample` takes it of the row's tiles. */
    uint64_t (*sample_panel)(const panel_shape *shape, panel_cells cells, int row);

    /* Between a tile and its cells in plain order. Both write all of their output. */
    void (*interleave)(tile_shape shape, const plain_tile *plain, uint64_t *tile);
    void (*deinterleave)(tile_shape shape, const uint64_t *tile, plain_tile *plain);

    /* Fills the first `words` words of `plain`, in at least its first `rows` rows, with the soup's cells from
     * `first_row` and column 64 * `first_word`; where those are negative, the cells mean nothing. */
    void (*sow)(soup_recipe recipe, int planes, int64_t first_row, int rows, int64_t first_word, int words,
                plain_tile *plain);

    /* Draws the cells that `count` viruses from number `first` on jump to in `generation`, each as a cell_word.
     * Pre: `cells` has room for a multiple of MAX_LANES. */
    void (*jump)(move_recipe recipe, int64_t generation, int64_t first, int count, uint64_t *cells);

    /* Draws each walker's directions in `depth` generations from `generation` on, the first in the lowest bits.
     * Pre: `directions` has room for a multiple of MAX_LANES. */
    void (*walk)(uint64_t seed, int64_t generation, int depth, const virus_place *walkers, int count,
                 uint64_t *directions);

    /* Finds the address of a landing on each cell at that step. Pre: both arrays have room for a multiple of MAX_LANES.
     */
    void (*address)(const landing_map *map, int step, const uint64_t *cells, int count, uint64_t *addresses);

    /* Between the planes of a gol_rows and the logic's own, in place: `count` words in planes `stride` apart. */
    void (*encode)(logic_kind kind, uint64_t *words, int64_t stride, int64_t count);
    void (*decode)(logic_kind kind, uint64_t *words, int64_t stride, int64_t count);

    /* Advances a small grid by `depth` generations. `hits` may be NULL.
     * Pre: its words are a multiple of the lanes, and the rule is not compiled.
     * Post: fingerprints[step] is that of each generation; with depth 0, fingerprints[0] is that of `cells`. */
    void (*play_small)(const small_shape *shape, const rule_logic *logic, uint64_t *cells, int depth,
                       const small_hits *hits, uint64_t *fingerprints);

    /* Counts the cells of a small grid that are shown as `state`. Pre: the same. */
    uint64_t (*count_small)(const small_shape *shape, logic_kind kind, int state, const uint64_t *cells);

    /* Makes the generation after a medium grid's `from`, which it leaves undefined. Pre: the rule is not compiled. */
    void (*step_medium)(const medium_shape *shape, const rule_logic *logic, uint64_t *from, uint64_t *to);

    /* A hash of the first word columns of one of its planes. */
    uint64_t (*hash_medium)(const medium_shape *shape, const uint64_t *cells, int columns);

    /* Counts its cells that are shown as each state after 0. One state's count is `stride` words before the next. */
    void (*count_medium)(const medium_shape *shape, logic_kind kind, const uint64_t *cells, ptrdiff_t stride,
                         uint64_t *counts);

    /* Finds what becomes of `count` fine tiles in `depth` generations, and changes none. Pre: 1 <= depth <= FINE_DEPTH;
     * the logic is LOGIC_LIFE or LOGIC_LIFE_LIKE; both arrays are filled up to a multiple of FINE_BATCH. */
    void (*play_fine)(const rule_logic *logic, fine_cells *const *tiles, int64_t count, int depth,
                      fine_result *results);
} kernel_table;

/* Finds the kernel called `name`, or the best for this CPU if `name` is NULL. Post: it is *chosen; or the status is
 * GOL_BAD_ARGUMENT for a name that this build lacks, or GOL_UNSUPPORTED for one that this CPU lacks. */
gol_status kernel_choose(const char *name, const kernel_table **chosen, gol_error *error);

/* This build's kernel number `index`, narrowest first; NULL outside the list. A CPU that runs one runs all before. */
const kernel_table *kernel_at(int index);

#endif
