/* The drills for a panel, which here is one slice and the row at each end. */
#include "board.h"
#include "drills.h"
#include "rig.h"

#include "grid/geometry/panel_layout.h"
#include "kernel/isa.h"

#include <string.h>

/* Invariant: the two sets of cells, and the slice's room, lie in `storage`. */
typedef struct lone_slice {
    board model;
    const kernel_table *kernel;
    panel_shape shape;
    panel_cells cells, expected;
    panel_slice slice;
    uint64_t counts[MAX_STATES * MAX_DEPTH], sample;
    _Alignas(CACHE_LINE) uint64_t storage[];
} lone_slice;

static const stripe_spec grids[] = {
    {.rows = 64, .cols = 4096}, {.rows = 38, .cols = 3071, .wrap = true}, {.rows = 6, .cols = 13001}};

static bool panels_play(const subject *played) { return panels_take_rule(&played->rule); }

/* Writes the model's cells, and a torus's row at each end, into zeros. */
static void pack(const lone_slice *self, panel_cells cells) {
    const gol_ruleset *const rule = &self->model.played->rule;
    const ptrdiff_t lanes = self->kernel->lanes;
    for (int row = -self->model.wraps; row < self->model.rows + self->model.wraps; row++) {
        for (int col = 0; col < self->model.cols; col++) {
            const panel_place place = panel_place_of(&self->shape, col);
            uint64_t *const word = panel_column(&self->shape, cells, place.column) + row * lanes + place.lane;
            const int state = board_cell(&self->model, (int)modulo(row, self->model.rows), col);
            for (int plane = 0; plane < rule->planes; plane++) {
                word[plane * cells.plane_stride] |= (uint64_t)(state >> plane & 1) << place.bit;
            }
        }
    }
    for (int column = 0; column < self->shape.columns; column++) {
        kernel_portable.encode(rule->logic.kind, panel_column(&self->shape, cells, column) - lanes, cells.plane_stride,
                               cells.plane_stride);
    }
}

/* The timed variant counts nothing as it steps. */
static void *make_slice(drill_setup setup) {
    stripe_spec spec = grids[setup.variant];
    spec.rule = &setup.played->rule;
    spec.kernel = setup.kernel;
    spec.threads = 1;
    spec.samples_by_count = true;
    const panel_shape shape = panel_layout_of(&spec).shape;
    const int rows = (int)spec.rows;
    const ptrdiff_t lanes = setup.kernel->lanes;
    const ptrdiff_t stride = (rows + 2) * lanes;
    const ptrdiff_t ring = (shape.columns + 1L) * shape.tile.planes * stride;
    const ptrdiff_t words = 2 * ring + slice_room_words(&shape, rows, (int)lanes);
    lone_slice *const self = rig_allocate(1, sizeof *self + (size_t)words * sizeof(uint64_t));
    self->model = (board){setup.played, rows, (int)spec.cols, .wraps = spec.wrap};
    board_fill(&self->model, 0, setup.seed);
    self->kernel = setup.kernel;
    self->shape = shape;
    self->cells = (panel_cells){self->storage + lanes, stride, setup.variant};
    self->expected = (panel_cells){self->storage + ring + lanes, stride, 0};
    self->slice =
        (panel_slice){{0, rows}, .counted = {0, setup.variant > 0 ? rows : 0}, .room = self->storage + 2 * ring};
    pack(self, self->cells);
    return self;
}

static int64_t cells_in(const lone_slice *self) { return (int64_t)self->model.rows * self->model.cols; }

static int64_t count_panel(void *fixture) {
    lone_slice *const self = fixture;
    self->kernel->count_panel(&self->shape, self->model.played->rule.logic.kind, self->cells, self->slice.rows,
                              self->counts);
    return cells_in(self);
}

static bool has_counted(void *fixture) {
    const lone_slice *const self = fixture;
    uint64_t counts[MAX_STATES];
    for (ptrdiff_t state = 0; state < MAX_STATES; state++) {
        counts[state] = self->counts[state * MAX_DEPTH];
    }
    return board_has_counts(&self->model, counts);
}

static int64_t sample_panel(void *fixture) {
    lone_slice *const self = fixture;
    for (int row = 0; row < self->model.rows; row += TILE_ROWS) {
        self->sample = key_of(self->sample) + self->kernel->sample_panel(&self->shape, self->cells, row);
    }
    return cells_in(self);
}

static uint64_t digest_of_sample(const void *fixture) { return ((const lone_slice *)fixture)->sample; }

static int64_t step_panel(void *fixture) {
    lone_slice *const self = fixture;
    self->kernel->step_panel(&self->shape, &self->model.played->rule.logic, self->cells, &self->slice, self->counts);
    self->cells = panel_turned(&self->shape, self->cells);
    return cells_in(self);
}

static bool has_played(void *fixture) {
    lone_slice *const self = fixture;
    board_play(&self->model, 1);
    pack(self, self->expected);
    const size_t size = (size_t)self->model.rows * (size_t)self->kernel->lanes * sizeof(uint64_t);
    bool is_same = self->slice.counted.end == 0 || has_counted(self);
    for (int column = 0; column < self->shape.columns; column++) {
        for (int plane = 0; plane < self->shape.tile.planes && is_same; plane++) {
            const ptrdiff_t at = plane * self->cells.plane_stride;
            is_same = memcmp(panel_column(&self->shape, self->cells, column) + at,
                             panel_column(&self->shape, self->expected, column) + at, size) == 0;
        }
    }
    return is_same;
}

const drill_group panel_drills = {"cells a second, in a panel's slice of 64x4096",
                                  panels_play,
                                  sizeof grids / sizeof *grids,
                                  make_slice,
                                  {{"count_panel", count_panel, has_counted, NULL},
                                   {"sample_panel", sample_panel, NULL, digest_of_sample},
                                   {"step_panel", step_panel, has_played, NULL}}};
