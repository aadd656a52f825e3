#include "grid/tiled/batch/edges.h"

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
        fences.has_any |= fences.east_word >= 0 || fences.lane_top[lane] > 0 || fences.lane_bottom[lane] < height;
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
