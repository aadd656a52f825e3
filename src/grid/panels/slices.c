/* A slice goes through all steps of the pass while it is in the cache. A step needs the row below as well, so each
 * ends one row higher than the one before, and the next slice starts there. No row is played twice but the halos'. */
#include "grid/panels/slices.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "grid/geometry/layout.h"

#include <string.h>

static int64_t room_words(const panel_layout *layout) {
    return slice_room_words(&layout->shape, slice_most_rows(layout), layout->lanes);
}

uint64_t slices_memory(const stripe_spec *spec, const panel_layout *layout) {
    const int64_t words = MAX_DEPTH * (panel_row_words(layout) + most_measures(spec)) + room_words(layout) +
                          (int64_t)slice_most_rows(layout) * layout->lanes;
    return (uint64_t)words * sizeof(uint64_t);
}

bool slices_equip(panel_worker *worker, const stripe_spec *spec, const panel_layout *layout) {
    worker->storage = memory_aligned(1, slices_memory(spec, layout));
    if (worker->storage == NULL) {
        return false;
    }
    worker->sums = worker->storage;
    worker->last_rows = worker->sums + (ptrdiff_t)most_measures(spec) * MAX_DEPTH;
    worker->room = worker->last_rows + MAX_DEPTH * panel_row_words(layout);
    worker->row_keys = worker->room + room_words(layout);
    return true;
}

static uint64_t *sum_of(const panel_worker *worker, ptrdiff_t measure, int step) {
    return worker->sums + measure * MAX_DEPTH + step;
}

/* `top` is the grid's row that is the panel's row 0. */
static uint64_t sample_rows(const panelled *self, panel_cells cells, int64_t top, row_span rows) {
    const stripe_spec *const spec = &self->base.spec;
    uint64_t sum = 0;
    for (int row = rows.first + (int)((unsigned)(sampled_row(spec) - rows.first) % TILE_ROWS); row < rows.end;
         row += TILE_ROWS) {
        sum += spec->kernel->sample_panel(&self->layout.shape, cells, row) * sample_key(spec, top + row, 0);
    }
    return sum;
}

/* The tiles that start in one word column are a batch, if only for the kernel's hashes. */
static uint64_t fingerprint_rows(const panel_worker *worker, const panelled *self, panel_cells cells, int64_t top,
                                 row_span rows) {
    const panel_layout *const layout = &self->layout;
    const kernel_table *const kernel = self->base.spec.kernel;
    const row_span all = {0, rows.end - rows.first};
    const int tiles = (int)divide_up(all.end, TILE_ROWS);
    const int of_lane = panel_tiles_in_lane(layout);
    uint64_t own[MAX_TILE_WORDS * MAX_LANES];
    memset(own, UINT8_MAX, sizeof own);
    tile_batch batch = {layout->shape.tile, (int)(cells.plane_stride / layout->lanes), .own = own,
                        .row_key = worker->row_keys};
    uint64_t sum = 0;
    for (int tile = 0; tile < of_lane; tile++) {
        uint64_t seeds[MAX_LANES];
        uint64_t ends[MAX_LANES];
        uint64_t sums[MAX_BAND_TILES * MAX_LANES];
        for (int lane = 0; lane < layout->lanes; lane++) {
            seeds[lane] = row_key_seed(top + rows.first, (int64_t)lane * of_lane + tile);
            ends[lane] = (uint64_t)all.end;
        }
        for (int word = 0; word < batch.shape.words; word++) {
            batch.column[word] = panel_column(&layout->shape, cells, tile * batch.shape.words + word) +
                                 (ptrdiff_t)rows.first * layout->lanes;
        }
        kernel->key_rows(&batch, all, seeds, ends);
        kernel->fingerprint(&batch, 0, tiles, all, sums);
        for (int i = 0; i < tiles * layout->lanes; i++) {
            sum += sums[i];
        }
    }
    return sum;
}

/* Pre: the rows are the panel's own, and no more than a slice's. */
static void hash_rows(panel_worker *worker, const panelled *self, const panel *of, panel_cells cells, row_span rows,
                      measure_set measures, int step) {
    const int64_t top = self->base.spec.first_row + of->top;
    if (is_asked(measures, MEASURE_SAMPLE)) {
        *sum_of(worker, MEASURE_SAMPLE, step) += sample_rows(self, cells, top, rows);
    }
    if (is_asked(measures, MEASURE_FINGERPRINT)) {
        *sum_of(worker, MEASURE_FINGERPRINT, step) += fingerprint_rows(worker, self, cells, top, rows);
    }
}

/* Rows of a panel, as the last step of a pass plays them, and what lies beyond each end. */
typedef struct slice_place {
    row_span rows;
    bool is_first, is_last;
    bool is_dead[SIDES];
} slice_place;

/* `reach` steps before the last. Each step needs one row less of the halos than the one before. */
static row_span rows_at(slice_place place, int reach) {
    const int above = place.is_dead[SIDE_ABOVE] ? reach % 2 : reach;
    const int first = place.is_first ? -above : place.rows.first + reach;
    const int end = place.rows.end + (place.is_dead[SIDE_BELOW] ? 0 : reach);
    return (row_span){first, end + (end - first) % 2};
}

/* The part of the next slice that one step fetches. A shallow pass would not hide the wait for all of it. */
static row_span rows_ahead(const panelled *self, const panel *of, slice_place place, int step, int depth) {
    const int rows = self->layout.slice_rows / MAX_DEPTH;
    const int first = place.rows.end + depth + step * rows;
    return (row_span){first, (int)min64(first + rows, of->rows)};
}

/* Post: returns the panel's cells as they lie after the pass. */
static panel_cells play_slice(panel_worker *worker, const panelled *self, const panel *of, slice_place place,
                              panel_task task) {
    const stripe_spec *const spec = &self->base.spec;
    const panel_layout *const layout = &self->layout;
    panel_cells cells = of->of_slot[SLOT_LIVE];
    for (int step = 0; step < task.depth; step++) {
        for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
            if (place.is_dead[side]) {
                cells_copy_rows(layout, cells, side == SIDE_ABOVE ? -1 : of->rows, (panel_cells){0}, 0, 1);
            }
        }
        const row_span rows = rows_at(place, task.depth - 1 - step);
        const row_span own = {(int)max64(rows.first, 0), (int)min64(rows.end, of->rows)};
        uint64_t *const last_row = worker->last_rows + step * panel_row_words(layout);
        const panel_slice slice = {.rows = rows,
                                   .above = place.is_first ? NULL : last_row,
                                   .last = place.is_last ? NULL : last_row,
                                   .ahead = rows_ahead(self, of, place, step, task.depth),
                                   .counted = is_asked(task.measures, MEASURE_COUNT) ? own : (row_span){0},
                                   .room = worker->room};
        uint64_t *const counts = sum_of(worker, MEASURE_COUNT, step);
        spec->kernel->step_panel(&layout->shape, &spec->rule->logic, cells, &slice, counts);
        cells = panel_turned(&layout->shape, cells);
        hits_apply(&self->hits, step, (infected_rows){cells, of->top, rows, slice.counted, self->base.infected_planes},
                   counts);
        hash_rows(worker, self, of, cells, own, task.measures, step);
    }
    return cells;
}

/* The rows from `first` on that make a slice. */
static row_span slice_from(const panelled *self, const panel *of, int first) {
    const int rows = self->layout.slice_rows;
    return (row_span){first, first + 2 * rows <= of->rows ? first + rows : of->rows};
}

void slices_play(panel_worker *worker, const panelled *self, panel *of, panel_task task) {
    const stripe_spec *const spec = &self->base.spec;
    const bool is_at_top = of->top == 0 && !has_halo(spec, SIDE_ABOVE);
    const bool is_at_bottom = of->top + of->rows == spec->rows && !has_halo(spec, SIDE_BELOW);
    panel_cells played = of->of_slot[SLOT_LIVE];
    for (row_span rows = {0}; rows.end < of->rows;) {
        rows = slice_from(self, of, rows.end);
        const bool is_first = rows.first == 0;
        const bool is_last = rows.end == of->rows;
        played =
            play_slice(worker, self, of,
                       (slice_place){rows, is_first, is_last, {is_first && is_at_top, is_last && is_at_bottom}}, task);
        if (task.busy_link != NULL) {
            task.busy_link->poll(task.busy_link->context);
        }
    }
    of->of_slot[SLOT_LIVE] = played;
}

void slices_measure(panel_worker *worker, const panelled *self, const panel *of, measure_set measures) {
    const stripe_spec *const spec = &self->base.spec;
    const panel_cells cells = of->of_slot[SLOT_LIVE];
    for (row_span rows = {0}; rows.end < of->rows && cells.words != NULL;) {
        rows = slice_from(self, of, rows.end);
        hash_rows(worker, self, of, cells, rows, measures, 0);
        if (is_asked(measures, MEASURE_COUNT)) {
            spec->kernel->count_panel(&self->layout.shape, spec->rule->logic.kind, cells, rows,
                                      sum_of(worker, MEASURE_COUNT, 0));
        }
    }
}
