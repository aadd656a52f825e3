/* The drills for medium and small grids. A small grid's cells lie as a medium one's would in a single word column. */
#include "board.h"
#include "drills.h"
#include "rig.h"

#include "grid/medium/medium.h"
#include "kernel/isa.h"

#include <string.h>

/* Invariant: `own` and `keys` of the shapes, and the three grids, lie in `storage`. */
typedef struct whole_grid {
    board model;
    const kernel_table *kernel;
    medium_shape shape;
    small_shape small;
    int depth;
    uint64_t *cells, *next, *expected;
    uint64_t results[MAX_DEPTH]; /* counts, hashes or fingerprints */
    _Alignas(CACHE_LINE) uint64_t storage[];
} whole_grid;

static bool has_logic(const subject *played) { return played->rule.logic.kind != LOGIC_COMPILED; }

/* Writes the model's cells into planes of zeros. */
static void pack(const whole_grid *self, uint64_t *words) {
    const medium_shape *const shape = &self->shape;
    const gol_ruleset *const rule = &self->model.played->rule;
    for (int row = 0; row < self->model.rows; row++) {
        for (int col = 0; col < self->model.cols; col++) {
            uint64_t *const word = words + col % shape->columns * shape->stride + row % shape->words;
            const int bit = row / shape->words * shape->bits + col / shape->columns;
            for (int plane = 0; plane < rule->planes; plane++) {
                word[plane * shape->plane_stride] |= (uint64_t)(board_cell(&self->model, row, col) >> plane & 1) << bit;
            }
        }
    }
    kernel_portable.encode(rule->logic.kind, words, shape->plane_stride, shape->columns * shape->stride);
}

/* Post: it has seeded cells, and zeros in its planes of own bits and of keys. */
static whole_grid *make_grid(drill_setup setup, int rows, int cols, medium_shape shape) {
    const ptrdiff_t grid_words = setup.played->rule.planes * shape.plane_stride;
    const ptrdiff_t ghosts = MAX_LANES + shape.stride;
    const ptrdiff_t words = ghosts + 2 * shape.plane_stride + 3 * grid_words;
    whole_grid *const self = rig_allocate(1, sizeof *self + (size_t)words * sizeof(uint64_t));
    self->model = (board){setup.played, rows, cols, .wraps = shape.wrap};
    board_fill(&self->model, 0, setup.seed);
    self->kernel = setup.kernel;
    self->shape = shape;
    self->shape.own = self->storage + ghosts;
    self->shape.keys = self->shape.own + shape.plane_stride;
    self->cells = self->storage + ghosts + 2 * shape.plane_stride;
    self->next = self->cells + grid_words;
    self->expected = self->next + grid_words;
    pack(self, self->cells);
    return self;
}

/* A plane of the shape's, to fill in. */
static uint64_t *writable(whole_grid *self, const uint64_t *plane) { return self->storage + (plane - self->storage); }

static int64_t cells_in(const whole_grid *self) { return (int64_t)self->model.rows * self->model.cols; }

static bool has_played(void *fixture) {
    whole_grid *const self = fixture;
    board_play(&self->model, self->depth);
    pack(self, self->expected);
    const medium_shape *const shape = &self->shape;
    bool is_same = true;
    for (int plane = 0; plane < self->model.played->rule.planes; plane++) {
        for (int column = 0; column < shape->columns && is_same; column++) {
            const ptrdiff_t at = plane * shape->plane_stride + column * shape->stride;
            is_same = memcmp(self->cells + at, self->expected + at, (size_t)shape->words * sizeof(uint64_t)) == 0;
        }
    }
    return is_same;
}

static bool has_counted(void *fixture) {
    const whole_grid *const self = fixture;
    return board_has_counts(&self->model, self->results);
}

static uint64_t digest_of_results(const void *fixture) {
    return digest_with(0, ((const whole_grid *)fixture)->results, MAX_DEPTH);
}

static const stripe_spec medium_grids[] = {
    {.grid_rows = 200, .cols = 200}, {.grid_rows = 65, .cols = 65, .wrap = true}, {.grid_rows = 37, .cols = 131}};

static void *make_medium(drill_setup setup) {
    const stripe_spec *const spec = &medium_grids[setup.variant];
    whole_grid *const self = make_grid(setup, (int)spec->grid_rows, (int)spec->cols, medium_shape_of(spec));
    self->depth = 1;
    medium_mark_cells(&self->shape, writable(self, self->shape.own));
    for (ptrdiff_t at = 0; at < self->shape.columns * self->shape.stride; at++) {
        writable(self, self->shape.keys)[at] = key_of((uint64_t)at);
    }
    return self;
}

static int64_t step_medium(void *fixture) {
    whole_grid *const self = fixture;
    uint64_t *const old = self->cells;
    self->kernel->step_medium(&self->shape, &self->model.played->rule.logic, old, self->next);
    self->cells = self->next;
    self->next = old;
    return cells_in(self);
}

static int64_t hash_medium(void *fixture) {
    whole_grid *const self = fixture;
    for (int plane = 0; plane < self->model.played->rule.planes; plane++) {
        self->results[plane] = self->kernel->hash_medium(&self->shape, self->cells + plane * self->shape.plane_stride,
                                                         self->shape.columns);
    }
    return cells_in(self);
}

static int64_t count_medium(void *fixture) {
    whole_grid *const self = fixture;
    self->kernel->count_medium(&self->shape, self->model.played->rule.logic.kind, self->cells, 1, self->results);
    return cells_in(self);
}

const drill_group medium_drills = {"cells a second, in a medium grid of 200x200",
                                   has_logic,
                                   sizeof medium_grids / sizeof *medium_grids,
                                   make_medium,
                                   {{"count_medium", count_medium, has_counted, NULL},
                                    {"hash_medium", hash_medium, NULL, digest_of_results},
                                    {"step_medium", step_medium, has_played, NULL}}};

/* Every kernel's vectors divide their words. In the last two, the widest kernel's one vector holds them all. */
static const struct {
    int words, cols, depth;
    bool wraps;
} small_grids[] = {{2 * MAX_LANES, 32, MAX_DEPTH, false}, {MAX_LANES, 21, 3, true}, {MAX_LANES, 13, 2, false}};

static void *make_small(drill_setup setup) {
    const int words = small_grids[setup.variant].words;
    const int cols = small_grids[setup.variant].cols;
    const bool wraps = small_grids[setup.variant].wraps;
    const int rows_per_word = 64 / cols;
    whole_grid *const self = make_grid(
        setup, words * rows_per_word, cols,
        (medium_shape){
            .columns = 1, .words = words, .bits = cols, .stride = words, .plane_stride = words, .wrap = wraps});
    self->depth = small_grids[setup.variant].depth;
    self->small = (small_shape){cols, words, rows_per_word, wraps, .own = self->shape.own};
    for (int place = 0; place < rows_per_word; place++) {
        self->small.first_cols |= UINT64_C(1) << place * cols;
    }
    for (int word = 0; word < words; word++) {
        writable(self, self->shape.own)[word] = low_bits((int64_t)rows_per_word * cols);
    }
    return self;
}

static int64_t play_small(void *fixture) {
    whole_grid *const self = fixture;
    self->kernel->play_small(&self->small, &self->model.played->rule.logic, self->cells, self->depth, NULL,
                             self->results);
    return cells_in(self) * self->depth;
}

static int64_t count_small(void *fixture) {
    whole_grid *const self = fixture;
    const gol_ruleset *const rule = &self->model.played->rule;
    for (int state = 1; state < rule->shown_states; state++) {
        self->results[state - 1] = self->kernel->count_small(&self->small, rule->logic.kind, state, self->cells);
    }
    return cells_in(self);
}

const drill_group small_drills = {
    "cells a second, in a small grid of 32x32",
    has_logic,
    sizeof small_grids / sizeof *small_grids,
    make_small,
    {{"count_small", count_small, has_counted, NULL}, {"play_small", play_small, has_played, digest_of_results}}};
