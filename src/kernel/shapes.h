/* How cells lie in memory for the kernels. docs/architecture.md has the pictures. */
#ifndef GOL_KERNEL_SHAPES_H
#define GOL_KERNEL_SHAPES_H

#include "base/numbers.h"
#include "rule/circuit/circuit.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TILE_ROWS = 32,
    MAX_TILE_WORDS = 24,
    MAX_BAND_TILES = 14, /* of a stack. With a neighbour at each end, they fit a 16-bit mask */
    MAX_LANES = 8,
    MAX_DEPTH = 16, /* generations in a pass */
    SMALL_SIDE = 64
};

/* A tile is uint64_t[planes][words][TILE_ROWS]. Its column x is bit margin + x / words of word x % words, so the
 * neighbours of a whole word are the words beside it. The `margin` bits at both ends of each word are 0 in a stored
 * tile; in a batch they hold the columns of the tiles to the west and the east.
 * Invariant: `words` is even and in 2..MAX_TILE_WORDS, 0 <= margin < 32, and planes <= MAX_PLANES. */
typedef struct tile_shape {
    int planes, words, margin;
} tile_shape;

/* The bits of each word that hold the tile's own columns, and so how many columns it has. */
static inline int tile_bits(tile_shape shape) { return 64 - 2 * shape.margin; }
static inline int tile_width(tile_shape shape) { return tile_bits(shape) * shape.words; }

/* The words of memory that a tile takes. */
static inline int64_t tile_size(tile_shape shape) { return (int64_t)shape.planes * shape.words * TILE_ROWS; }

/* A tile's cells in plain bit order, with the planes of a gol_rows: its column x is bit (shift + x) % 64 of word
 * (shift + x) / 64. Invariant: 0 <= shift < 64, and `words` + 1 words of each plane are in use. */
typedef struct plain_tile {
    _Alignas(64) uint64_t word[MAX_PLANES][MAX_TILE_WORDS + 1][TILE_ROWS];
    int shift;
} plain_tile;

/* Stored tiles that will be needed soon. A logic's step fetches some into the cache, a line with each turn of its
 * loops: a CPU can wait for only a few lines at once. While `next` is negative, the fetches are not due yet. */
typedef struct tile_queue {
    const uint64_t **tiles;
    int next, count;
} tile_queue;

/* How many it takes for each pair of word columns. */
static inline int tiles_fetched_at_once(int lanes) { return lanes < MAX_LANES ? 1 : 2; }

/* Stacks of tiles being advanced together, one in each 64-bit lane of a vector. The lanes never meet, so any tiles can
 * share a batch, and a wider vector simply takes more of them. Invariant: each of the `words` word columns and the two
 * spare ones is uint64_t[planes][height][lanes]. All arrays start on a cache line, and CIRCUIT_ROWS rows can be read
 * past the end of each. */
typedef struct tile_batch {
    tile_shape shape;
    int height;
    uint64_t *column[MAX_TILE_WORDS], *spare[2];
    uint64_t west_keep[MAX_LANES]; /* 0 for the bit of a column whose west neighbour is beyond a dead edge */
    uint64_t *own;                 /* [words][lanes]: the bits that are the lane's own cells of the grid */
    uint64_t *row_key;    /* [height][lanes]: odd, and made from the row's place; 0 for a row outside the stripe */
    uint64_t *sample_key; /* [tiles][lanes]: the same for each tile's sampled row */
    uint64_t *facts;      /* [height][2][lanes]: room for what one sweep of two word columns leaves for another */
    bool ragged;          /* whether, margins aside, a lane's tiles may hold living cells that are not its own */
    tile_queue ahead;
    /* For a compiled rule: */
    const rule_circuit *circuit;
    uint64_t *workspace; /* [the circuit's values][CIRCUIT_ROWS][lanes] */
    uint64_t *signs;     /* [SIGN_COLUMNS][the circuit's signs][sign_stride] */
} tile_batch;

/* The signs of three word columns are at hand, and those of the last and of the one beyond it. */
enum { SIGN_COLUMNS = 5 };

/* The words of one sign of a word column. A circuit plays whole groups of rows. */
static inline ptrdiff_t sign_stride(int height, int lanes) { return (ptrdiff_t)(height + CIRCUIT_ROWS) * lanes; }

/* Where a column of cells lies in the words of a batch's lane. */
typedef struct column_place {
    int word, bit;
} column_place;

/* Rows first..end - 1 of a batch. */
typedef struct row_span {
    int first, end;
} row_span;

/* One lane's tile and its two neighbours. Invariant: none is NULL. */
typedef struct tile_source {
    const uint64_t *west, *centre, *east;
} tile_source;

/* Where one lane's tile goes. The kernel sets the last three: each is an OR over words. */
typedef struct tile_target {
    const uint64_t *old;
    uint64_t *fresh;
    uint64_t upper_change, lower_change; /* old ^ fresh, for each half of the rows */
    uint64_t cells;                      /* fresh */
} tile_target;

/* Where a column of cells lies in a panel. */
typedef struct panel_place {
    int column, lane, bit;
} panel_place;

/* A panel is whole rows that stay as a batch has them. Its tiles have no margins and lie side by side, the first few in
 * lane 0, the next few in lane 1, and so on. The lanes do meet: a tile's edges come from the tiles beside it.
 * Invariant: `columns` is a multiple of the tile's words, and the lanes have room for `cols`. */
typedef struct panel_shape {
    tile_shape tile;
    int columns; /* word columns */
    int64_t cols;
    bool wrap;
    panel_place last, beyond[2]; /* of the grid's last column, and of the two after it */
} panel_shape;

/* A panel's word columns, each uint64_t[planes][plane_stride], lie in a ring with one place more. A step writes each
 * into the place before its own.
 * Invariant: the bits beyond the grid's last column are 0, except as step_panel says. */
typedef struct panel_cells {
    uint64_t *words; /* row 0 of the first place; the halo lies above it */
    ptrdiff_t plane_stride;
    int turn; /* the place of word column 0 */
} panel_cells;

/* Row 0 of a word column. Pre: -1 <= column < columns, and -1 is the empty place. */
static inline uint64_t *panel_column(const panel_shape *shape, panel_cells cells, int column) {
    const int places = shape->columns + 1;
    const int place = column + cells.turn + (column + cells.turn < 0 ? places : 0);
    return cells.words + (place < places ? place : place - places) * shape->tile.planes * cells.plane_stride;
}

/* The same panel after a step. */
static inline panel_cells panel_turned(const panel_shape *shape, panel_cells cells) {
    cells.turn = cells.turn > 0 ? cells.turn - 1 : shape->columns;
    return cells;
}

/* Post: its lane is not below `lanes` if the panel has no room for it. Pre: 0 <= col < 2^31. */
static inline panel_place panel_place_of(const panel_shape *shape, int64_t col) {
    const int words = shape->tile.words;
    const int in_lane = (int)col % (64 * shape->columns);
    return (panel_place){in_lane / (64 * words) * words + in_lane % words, (int)col / (64 * shape->columns),
                         in_lane / words % 64};
}

/* Pre: as for the type's invariant, and `tile` has no margins. */
static inline panel_shape panel_shape_of(tile_shape tile, int columns, int64_t cols, bool wrap) {
    panel_shape shape = {tile, columns, cols, .wrap = wrap};
    shape.last = panel_place_of(&shape, cols - 1);
    shape.beyond[0] = panel_place_of(&shape, cols);
    shape.beyond[1] = panel_place_of(&shape, cols + 1);
    return shape;
}

/* One generation of some rows of a panel. A row by itself is uint64_t[columns][planes][lanes].
 * Invariant: `rows` are even in number, and `counted` lies within them. */
typedef struct panel_slice {
    row_span rows;
    const uint64_t *above; /* the row above them, if the panel's has gone on to a later generation; else NULL */
    uint64_t *last;        /* NULL, or gets the last of them as it was; it may be `above` */
    row_span ahead;        /* to be fetched into the cache meanwhile */
    row_span counted;
    uint64_t *room; /* slice_room_words */
} panel_slice;

/* The room has a row, these word columns, and two planes of facts. */
enum { WEST_GHOST, EAST_GHOST, LAST_BEYOND, GHOST_COLUMNS };

/* For so many rows and the one at each end. */
static inline int64_t slice_room_words(const panel_shape *shape, int rows, int lanes) {
    const int64_t planes = shape->tile.planes;
    return (shape->columns * planes + (GHOST_COLUMNS * planes + 2) * (rows + 2)) * lanes;
}

/* A small grid has up to SMALL_SIDE cells a side, as uint64_t[planes][words]. Word w holds rows w, w + words, w + 2 *
 * words and so on, side by side.
 * Invariant: rows_per_word * cols <= 64, and words * rows_per_word is at least the grid's rows; exactly, on a torus. */
typedef struct small_shape {
    int cols, words, rows_per_word;
    bool wrap;
    uint64_t first_cols; /* the bit of column 0 in each row of a word */
    const uint64_t *own; /* [words]: the bits that are cells */
} small_shape;

/* A medium grid has word columns like a tile's, and several rows in a word like a small grid. The cell in row y and
 * column x is bit y / words * bits + x / columns of word y % words, in word column x % columns. So all its neighbours
 * are that bit of the words around. Ghosts, which hold nothing between steps, make that true at the edges: a word
 * before and after each column, and a column on each side. A plane is known by the first word that is no ghost.
 * Invariant: `columns` is even and at most MAX_TILE_WORDS, and `words` is a multiple of MAX_LANES. */
typedef struct medium_shape {
    int columns, words, bits;
    ptrdiff_t stride, plane_stride; /* from one word column, and one plane, to the next */
    bool wrap;
    int last_column;           /* the word column of the grid's last column, which is each row's highest bit there */
    int last_word, last_shift; /* the word of its last row, and that row's lowest bit */
    uint64_t first_bits;       /* the lowest bit of each row in a word */
    const uint64_t *own;       /* a plane of the bits that are cells */
    const uint64_t *keys;      /* and one of keys to hash each word with */
} medium_shape;

/* A fine tile is played FINE_DEPTH generations at a time, with as many rows and columns of its neighbours. */
enum { FINE_ROWS = 16, FINE_DEPTH = 4, FINE_COLS = 32 - 2 * FINE_DEPTH };
static const uint32_t fine_own_bits = ((UINT32_C(1) << FINE_COLS) - 1) << FINE_DEPTH;

/* A tile and the eight around it, in reading order. */
enum { AROUND = 9 };

/* Column x of a row is bit FINE_DEPTH + x. Invariant: the other bits are 0, and no pointer is NULL. */
typedef struct fine_cells {
    _Alignas(64) uint32_t rows[FINE_ROWS];
    struct fine_cells *around[AROUND];
} fine_cells;

/* A set of tiles in a square of WINDOW_SIDE is a word, with a byte for each row. */
enum { FINE_COUNT_BITS = 16, WINDOW_SIDE = 8 };

/* What becomes of a fine tile in one step. The terms are of FINE_DEPTH generations, however short the step. */
typedef struct fine_result {
    uint32_t rows[FINE_ROWS];
    uint64_t prints[FINE_DEPTH]; /* for each generation, the sum of each row times its fine_row_weight */
    uint64_t counts;             /* its living cells, FINE_COUNT_BITS for each, the first lowest */
    uint64_t reach;              /* those around that lie within FINE_DEPTH of a change, as a window's first 3x3 */
    uint64_t unused[2];
} fine_result;

/* The low half adds the rows up, and the high half adds up those partial sums, as Fletcher's checksum does. */
static inline uint64_t fine_row_weight(int64_t row) { return 1 + ((uint64_t)(FINE_ROWS - row) << 32); }

/* Virus number `virus`, and the cell that it is on. */
typedef struct virus_place {
    int32_t row, col;
    uint32_t virus;
} virus_place;

/* A cell as one word, which suits a vector's lanes: its row + 2^32 * its column. */
static inline uint64_t cell_word(virus_place place) { return (uint64_t)place.row | (uint64_t)place.col << 32; }

/* The other way round. */
static inline virus_place place_at(uint64_t cell, uint32_t virus) {
    return (virus_place){(int32_t)(cell & UINT32_MAX), (int32_t)(cell >> 32), virus};
}

/* A listed landing is 32 bits: its bit in a word; above that its word column; and above that its row, counted from
 * MAX_DEPTH rows above its band. An address adds two flags, and band * tile columns + tile column. */
enum { BIT_BITS = 6, WORD_BITS = 5, ROW_SHIFT = BIT_BITS + WORD_BITS, LISTED_BITS = 24, STACK_SHIFT = 32 };
enum {
    REACHES_BELOW = 1 << 29, /* it can affect the next band too */
    NEAR_A_BORDER = 1 << 30  /* or another stripe or tile column; then nothing else in the address holds */
};

/* How a stripe is cut up, for addressing landings. Invariant: all are below 2^31, and so is bands * tile_cols. */
typedef struct landing_map {
    tile_shape shape;
    int64_t first_row, rows, cols, band_rows, tile_cols;
    int max_depth;
    reciprocal by_band, by_width, by_words;
} landing_map;

/* Where viruses land on a small grid, as uint64_t[generations][words], and the logic's planes of an infection. */
typedef struct small_hits {
    const uint64_t *cells;
    unsigned planes;
} small_hits;

/* From the seed of one row's key to that of the next. */
static const uint64_t row_key_step = UINT64_C(0xD1B54A32D192ED03);

/* Makes a hash key: a well-mixed function of `place`, one to one (the finaliser of SplitMix64). */
static inline uint64_t key_of(uint64_t place) {
    uint64_t key = (place + 1) * UINT64_C(0x9E3779B97F4A7C15);
    key = (key ^ key >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    key = (key ^ key >> 27) * UINT64_C(0x94D049BB133111EB);
    return key ^ key >> 31;
}

#endif
