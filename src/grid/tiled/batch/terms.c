#include "grid/tiled/batch/terms.h"

#include <string.h>

static ptrdiff_t step_words(const stripe_spec *spec, const tile_layout *layout) {
    return layout->band_tiles * spec->kernel->lanes;
}

int64_t terms_words(const stripe_spec *spec, const tile_layout *layout) {
    return (int64_t)most_measures(spec) * MAX_DEPTH * step_words(spec, layout);
}

static uint64_t *terms_at(const tile_worker *worker, const tiled *self, int measure, int step) {
    return worker->terms + (measure * MAX_DEPTH + step) * step_words(&self->base.spec, &self->layout);
}

static void key_samples(tile_worker *worker, const tiled *self, int lane) {
    const stripe_spec *const spec = &self->base.spec;
    const tile_stack *const stack = worker->stack[lane];
    for (int index = 0; index < stack->length; index++) {
        const int row = row_of_tile(index) + sampled_row(spec);
        worker->batch.sample_key[index * spec->kernel->lanes + lane] =
            row < own_end(self, stack) ? sample_key(spec, spec->first_row + stack_origin(stack) + row, stack->tile_col)
                                       : 0;
    }
}

void terms_prepare(tile_worker *worker, const tiled *self, measure_set measures, row_span live) {
    for (int lane = 0; lane < worker->busy_lanes && is_asked(measures, MEASURE_SAMPLE); lane++) {
        key_samples(worker, self, lane);
    }
    /* A count takes whole tiles, and knows their foreign rows by the keys. */
    const bool needs_all = worker->batch.ragged && is_asked(measures, MEASURE_COUNT);
    live = needs_all ? (row_span){0, worker->batch.height} : live;
    if (needs_all || is_asked(measures, MEASURE_FINGERPRINT)) {
        uint64_t seeds[MAX_LANES] = {0};
        uint64_t ends[MAX_LANES] = {0};
        for (int lane = 0; lane < worker->busy_lanes; lane++) {
            const tile_stack *const stack = worker->stack[lane];
            seeds[lane] = row_key_seed(self->base.spec.first_row + stack_origin(stack), stack->tile_col);
            ends[lane] = (uint64_t)own_end(self, stack);
        }
        self->base.spec.kernel->key_rows(
            &worker->batch,
            (row_span){(int)max64(live.first, BATCH_TOP), (int)min64(live.end, row_of_tile(longest_stack(worker)))},
            seeds, ends);
    }
}

void terms_take(tile_worker *worker, const tiled *self, measure_set measures, int step, row_span live) {
    const stripe_spec *const spec = &self->base.spec;
    const int tiles = longest_stack(worker);
    if (is_asked(measures, MEASURE_SAMPLE)) {
        spec->kernel->sample(&worker->batch, BATCH_TOP + sampled_row(spec), tiles, spec->samples_by_count,
                             terms_at(worker, self, MEASURE_SAMPLE, step));
    }
    if (is_asked(measures, MEASURE_FINGERPRINT)) {
        spec->kernel->fingerprint(&worker->batch, BATCH_TOP, tiles, live,
                                  terms_at(worker, self, MEASURE_FINGERPRINT, step));
    }
    if (is_asked(measures, MEASURE_COUNT)) {
        spec->kernel->count(&worker->batch, spec->rule, BATCH_TOP, tiles, MAX_DEPTH * step_words(spec, &self->layout),
                            terms_at(worker, self, MEASURE_COUNT, step));
    }
}

void terms_add(tile_worker *worker, const tiled *self, measure_set measures) {
    EACH_MEASURE (measure, measures) {
        for (int lane = 0; lane < worker->busy_lanes; lane++) {
            for (int index = 0; index < worker->stack[lane]->length; index++) {
                worker->sums.of[measure][0] +=
                    terms_at(worker, self, measure, 0)[index * self->base.spec.kernel->lanes + lane];
            }
        }
    }
}

/* `offset` is the tile's among the terms of a step. Post: returns the OR of all that `kept` then has. */
static uint64_t swap_terms(tile_worker *worker, const tiled *self, int depth, ptrdiff_t offset,
                           uint64_t *restrict kept) {
    const ptrdiff_t stride = step_words(&self->base.spec, &self->layout);
    uint64_t any = 0;
    EACH_MEASURE (measure, self->memory.measures) {
        const uint64_t *const restrict taken = terms_at(worker, self, measure, 0) + offset;
        uint64_t *const restrict sums = worker->sums.of[measure];
        for (int step = 0; step < depth; step++) {
            sums[step] += taken[step * stride] - kept[step];
            kept[step] = taken[step * stride];
            any |= kept[step];
        }
        for (int step = depth; step < MAX_DEPTH; step++) {
            any |= kept[step];
        }
        kept += MAX_DEPTH;
    }
    return any;
}

static bool has_terms(const tile_worker *worker, const tiled *self, int depth, ptrdiff_t offset) {
    const ptrdiff_t stride = step_words(&self->base.spec, &self->layout);
    uint64_t any = 0;
    EACH_MEASURE (measure, self->memory.measures) {
        const uint64_t *const taken = terms_at(worker, self, measure, 0) + offset;
        for (int step = 0; step < depth && any == 0; step++) {
            any |= taken[step * stride];
        }
    }
    return any != 0;
}

bool terms_keep(tile_worker *worker, tiled *self, int depth) {
    const size_t size = (size_t)measures_in(self->memory.measures) * MAX_DEPTH * sizeof(uint64_t);
    for (int lane = 0; lane < worker->busy_lanes && size > 0; lane++) {
        for (int index = 0; index < worker->stack[lane]->length; index++) {
            uint64_t **const kept = &entry_of(worker->stack[lane], index)->terms;
            const ptrdiff_t offset = (ptrdiff_t)index * self->base.spec.kernel->lanes + lane;
            if (*kept == NULL && has_terms(worker, self, depth, offset)) {
                *kept = pool_take(self->memory.terms, worker->thread);
                if (*kept == NULL) {
                    return false;
                }
                memset(*kept, 0, size);
            }
            if (*kept != NULL && swap_terms(worker, self, depth, offset, *kept) == 0) {
                pool_give(self->memory.terms, worker->thread, *kept);
                *kept = NULL;
            }
        }
    }
    return true;
}
