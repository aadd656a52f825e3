/* A tiled stripe's life. */
#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/tiled/batch/worker.h"
#include "grid/tiled/calls.h"

static bool tiled_accept(stripe_spec *spec, bool is_alone, int64_t shortest) {
    layout_plan_passes(spec, is_alone, shortest);
    return true;
}

static uint64_t tiled_memory(const stripe_spec *spec, uint64_t landings) {
    const tile_layout layout = layout_of(spec);
    const uint64_t tiles = (uint64_t)tile_count(&layout);
    const int64_t unshared = layout.threads > 1 ? tile_count(&layout) / UNSHARED_PART : 0;
    const uint64_t in_flight =
        (uint64_t)min64(layout.threads * tiles_in_flight(spec, &layout) + unshared, tile_count(&layout));
    const uint64_t shared =
        spec->is_thrifty && spec->slots > SLOT_SNAPSHOT_B ? tiles - (uint64_t)few_tiles(&layout) : 0;
    const uint64_t parts[] = {
        pool_memory(tile_pool_plan(spec, &layout), tiles * (uint64_t)spec->slots - shared + in_flight),
        pool_memory(terms_pool_plan(spec, &layout, most_measures(spec)), tiles),
        directory_memory(spec, &layout),
        activity_memory(&layout),
        (uint64_t)layout.threads * worker_memory(spec, &layout, NULL),
        halos_memory(spec, &layout),
        spec->viruses > 0 ? landings_memory(spec, &layout, landings) : 0,
    };
    uint64_t bytes = sizeof(tiled);
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        bytes = size_add(bytes, parts[i]);
    }
    return bytes;
}

static uint64_t tiled_packing(const stripe_spec *spec) { return layout_packing(spec, tile_shape_of(spec)); }

static void tiled_free(stripe *base) {
    tiled *const self = (tiled *)base;
    workers_free(self->workers, self->layout.threads);
    circuit_release(self->circuit);
    landings_free(&self->landings);
    halos_free(&self->halos);
    activity_free(&self->activity);
    directory_free(&self->sectors);
    pool_free(self->memory.terms);
    pool_free(self->pool);
    memory_free(self->dead_tile);
    omp_destroy_lock(&self->lock);
    memory_free(self);
}

static bool allocate_parts(tiled *self) {
    const stripe_spec *const spec = &self->base.spec;
    const tile_layout *const layout = &self->layout;
    self->pool = pool_create(tile_pool_plan(spec, layout), &self->budget);
    self->dead_tile = memory_zeroed((uint64_t)tile_size(layout->shape), sizeof(uint64_t));
    if (spec->rule->logic.kind == LOGIC_COMPILED && (self->circuit = circuit_acquire(spec->rule)) == NULL) {
        return false;
    }
    self->workers = workers_create(spec, layout, self->circuit);
    self->activity =
        (tile_activity){.layout = layout, .sectors = &self->sectors, .wrap = spec->wrap, .lanes = spec->kernel->lanes};
    self->halos = (stripe_halos){.spec = spec, .activity = &self->activity, .tiles = self->pool};
    self->landings = (landing_lists){.spec = spec, .activity = &self->activity, .lock = &self->lock};
    return self->pool != NULL && self->dead_tile != NULL && self->workers != NULL &&
           directory_create(&self->sectors, spec, layout, &self->budget) && halos_create(&self->halos) &&
           (spec->viruses == 0 || landings_create(&self->landings));
}

static stripe *tiled_create(const stripe_spec *spec) {
    tiled *const self = memory_zeroed(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->layout = layout_of(spec);
    self->base = (stripe){.spec = *spec};
    self->base.spec.threads = self->layout.threads;
    self->budget = stripe_budget(spec);
    omp_init_lock(&self->lock);
    if (!allocate_parts(self)) {
        tiled_free(&self->base);
        return NULL;
    }
    INVARIANT(tiled_is_valid(self));
    return &self->base;
}

static bool tiled_land(stripe *base, int thread, int step, const uint64_t *cells, int count) {
    return landings_add(&((tiled *)base)->landings, thread, step, cells, count);
}

static int tiled_threads(const stripe_spec *spec) { return layout_of(spec).threads; }

const storage_table tiled_storage = {
    .accept = tiled_accept,
    .halo_size = halo_box_size,
    .memory = tiled_memory,
    .packing = tiled_packing,
    .threads = tiled_threads,
    .create = tiled_create,
    .free = tiled_free,
    .write = tiled_write,
    .read = tiled_read,
    .list = tiled_list,
    .sow = tiled_sow,
    .copy = tiled_copy,
    .equal = tiled_equal,
    .land = tiled_land,
    .advance = tiled_advance,
    .measure = tiled_measure,
    .holds_apart = tiled_holds_apart,
    .inherit = tiled_inherit,
    .survey = tiled_survey,
    .row_after = tiled_row_after,
};
