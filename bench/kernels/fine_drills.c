/* The drill for fine tiles: a rectangle of them on the plane, all awake. */
#include "board.h"
#include "drills.h"
#include "rig.h"

#include <string.h>

/* With an odd number, every kernel folds the last tiles. */
static const struct { int down, across, depth; } rectangles[] = {{4, 4, FINE_DEPTH}, {11, 3, FINE_DEPTH - 1}};

enum { MOST_TILES = 3 * FINE_BATCH };

/* Invariant: the model has a frame of FINE_DEPTH cells around the tiles, into which life can grow. */
typedef struct fine_patch {
    fine_cells tiles[MOST_TILES], blank;
    fine_result results[MOST_TILES];
    fine_cells *awake[MOST_TILES];
    board model;
    const kernel_table *kernel;
    int count, across, depth;
} fine_patch;

static bool has_fine_tiles(const subject *played) {
    return played->rule.logic.kind == LOGIC_LIFE || played->rule.logic.kind == LOGIC_LIFE_LIKE;
}

/* The model's cells of one tile, as a fine tile's rows. */
static void pack(const fine_patch *self, int tile, uint32_t rows[FINE_ROWS]) {
    const int top = FINE_DEPTH + tile / self->across * FINE_ROWS;
    const int left = FINE_DEPTH + tile % self->across * FINE_COLS;
    for (int row = 0; row < FINE_ROWS; row++) {
        rows[row] = 0;
        for (int col = 0; col < FINE_COLS; col++) {
            rows[row] |= (uint32_t)board_cell(&self->model, top + row, left + col) << (FINE_DEPTH + col);
        }
    }
}

static void *make_patch(drill_setup setup) {
    const int down = rectangles[setup.variant].down;
    const int across = rectangles[setup.variant].across;
    fine_patch *const self = rig_allocate(1, sizeof *self);
    self->model =
        (board){setup.played, .rows = down * FINE_ROWS + 2 * FINE_DEPTH, .cols = across * FINE_COLS + 2 * FINE_DEPTH};
    board_fill(&self->model, FINE_DEPTH, setup.seed);
    self->kernel = setup.kernel;
    self->count = down * across;
    self->across = across;
    self->depth = rectangles[setup.variant].depth;
    for (int tile = 0; tile < MOST_TILES; tile++) {
        self->awake[tile] = tile < self->count ? &self->tiles[tile] : &self->blank;
        for (int i = 0; i < AROUND; i++) {
            const int row = tile / across + i / 3 - 1;
            const int col = tile % across + i % 3 - 1;
            const bool is_inside = tile < self->count && row >= 0 && row < down && col >= 0 && col < across;
            self->awake[tile]->around[i] = is_inside ? &self->tiles[row * across + col] : &self->blank;
        }
    }
    for (int tile = 0; tile < self->count; tile++) {
        pack(self, tile, self->tiles[tile].rows);
    }
    return self;
}

static int64_t play_fine(void *fixture) {
    fine_patch *const self = fixture;
    self->kernel->play_fine(&self->model.played->rule.logic, self->awake, self->count, self->depth, self->results);
    return (int64_t)self->count * FINE_ROWS * FINE_COLS * self->depth;
}

static bool has_played(void *fixture) {
    fine_patch *const self = fixture;
    board_play(&self->model, self->depth);
    bool is_same = true;
    for (int tile = 0; tile < self->count && is_same; tile++) {
        uint32_t rows[FINE_ROWS];
        pack(self, tile, rows);
        is_same = memcmp(rows, self->results[tile].rows, sizeof rows) == 0;
    }
    return is_same;
}

static uint64_t digest_of_terms(const void *fixture) {
    const fine_patch *const self = fixture;
    uint64_t digest = 0;
    for (const fine_result *result = self->results; result < self->results + self->count; result++) {
        digest = digest_with(digest, result->prints, FINE_DEPTH);
        digest = digest_with(digest, (const uint64_t[]){result->counts, result->reach}, 2);
    }
    return digest;
}

const drill_group fine_drills = {"cells a second, in 16 fine tiles",
                                 has_fine_tiles,
                                 sizeof rectangles / sizeof *rectangles,
                                 make_patch,
                                 {{"play_fine", play_fine, has_played, digest_of_terms}}};
