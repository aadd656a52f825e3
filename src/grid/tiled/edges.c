#include "grid/tiled/edges.h"

#include "base/contract.h"
#include "base/numbers.h"

batch_fences fences_of(const tile_worker *worker, const tiled *self) {
    const stripe_spec *const spec = &self->base.spec;
    const int height = worker->batch.height;
    batch_fences fences = {.east_word = -1, .top = height, .bottom = 0};
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        const int64_t origin = spec->first_row + stack_origin(worker->stack[lane]);
        fences.lane_top[lane] = spec->wrap ? 0 : (int)max64(-origin, 0);
        fences.lane_bottom[lane] = spec->wrap ? height : (int)min64(spec->grid_rows - origin, height);
        fences.top = (int)min64(fences.top, fences.lane_top[lane]);
        fences.bottom = (int)max64(fences.bottom, fences.lane_bottom[lane]);
        fences.east_keep[lane] = UINT64_MAX;
        column_place place;
        if (!spec->wrap && layout_place(&self->layout, worker->stack[lane]->tile_col, spec->cols, &place)) {
            /* Tile columns are a whole number of words wide, so all that have the column have it in the same word. */
            INVARIANT(fences.east_word == -1 || fences.east_word == place.word);
            fences.east_word = place.word;
            fences.east_keep[lane] = ~(UINT64_C(1) << place.bit);
        }
    }
    return fences;
}

void clear_lane_rows(tile_worker *worker, const tiled *self, int lane, int first, int end) {
    const tile_batch *const batch = &worker->batch;
    const int lanes = self->base.spec.kernel->lanes;
    REQUIRE(first >= 0 && end <= batch->height);
    for (int row = first; row < end; row++) {
        for (int plane = 0; plane < batch->shape.planes; plane++) {
            for (int word = 0; word < batch->shape.words; word++) {
                *lane_word(batch, lanes, lane, plane, word, row) = 0;
            }
        }
    }
}

/* One dead line is enough: whatever grows beyond it can never be seen from inside. */
void fences_apply(const batch_fences *fences, tile_worker *worker, const tiled *self, int first, int end) {
    if (fences->east_word >= 0) {
        self->base.spec.kernel->fence(&worker->batch, fences->east_word, fences->east_keep, first, end - first);
    }
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        if (fences->lane_top[lane] > 0) {
            clear_lane_rows(worker, self, lane, fences->lane_top[lane] - 1, fences->lane_top[lane]);
        }
        if (fences->lane_bottom[lane] < worker->batch.height) {
            clear_lane_rows(worker, self, lane, fences->lane_bottom[lane], fences->lane_bottom[lane] + 1);
        }
    }
}

/* Pre: the place `to` is dead in this lane. Post: it repeats the grid's column `col`, the halos included. */
static void copy_column(tile_worker *worker, const tiled *self, int lane, int64_t col, column_place to) {
    const tile_stack *const stack = worker->stack[lane];
    const tile_shape shape = self->layout.shape;
    const int lanes = self->base.spec.kernel->lanes;
    const int64_t tile_col = col / tile_width(shape);
    column_place from = {0};
    (void)layout_place(&self->layout, tile_col, col, &from);
    for (int index = -1; index <= stack->length; index++) {
        const uint64_t *const tile = tile_to_read(self, stack->tile_row + index, tile_col);
        const int64_t first = index < 0 ? TILE_ROWS - MAX_DEPTH : 0;
        const int64_t end = index == stack->length ? MAX_DEPTH : TILE_ROWS;
        for (int plane = 0; tile != self->dead_tile && plane < shape.planes; plane++) {
            const uint64_t *const source = tile + ((int64_t)plane * shape.words + from.word) * TILE_ROWS;
            uint64_t *target =
                lane_word(&worker->batch, lanes, lane, plane, to.word, BATCH_TOP + index * TILE_ROWS + first);
            for (int64_t row = first; row < end; row++, target += lanes) {
                *target |= (source[row] >> from.bit & 1) << to.bit;
            }
        }
    }
}

void wrap_columns(tile_worker *worker, const tiled *self, int depth) {
    REQUIRE(self->base.spec.wrap);
    const tile_layout *const layout = &self->layout;
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        for (int64_t distance = 0; distance < depth; distance++) {
            const int64_t outside[2] = {-1 - distance, layout->cols + distance};
            for (int side = 0; side < 2; side++) {
                column_place to;
                if (layout_place(layout, worker->stack[lane]->tile_col, outside[side], &to)) {
                    copy_column(worker, self, lane, modulo(outside[side], layout->cols), to);
                }
            }
        }
    }
}
