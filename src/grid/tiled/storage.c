/* A tiled stripe's life, and its slots. */
#include "grid/tiled/tiles.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/tiled/worker.h"

#include <omp.h>
#include <string.h>

static bool tiled_accept(stripe_spec *spec, bool is_alone, int64_t shortest) {
    enum { FEW_LANDINGS = 1 << 22, CELLS_PER_LANDING = 8 };
    int64_t depth = MAX_DEPTH;
    if (spec->wrap || (!is_alone && spec->grid_rows > 1)) {
        depth = min64(depth, shortest); /* a halo comes from one neighbour alone */
    }
    if (spec->viruses > 0) {
        /* A pass's landings are held at once, with their images around a torus; keep them smaller than the grid. */
        const int64_t landings = max64(FEW_LANDINGS, spec->grid_rows * spec->cols / CELLS_PER_LANDING);
        depth = min64(depth, max64(landings / spec->viruses, 1));
        depth = spec->wrap ? min64(depth, spec->cols) : depth;
    }
    spec->max_depth = (int)(depth > 1 ? depth - depth % 2 : depth); /* an even depth lets blinkers sleep */
    /* A snapshot costs little time but up to a grid of memory, which a game of the default length never pays. */
    spec->snapshot_interval = 256;
    return true;
}

static size_t tiled_halo_size(const stripe_spec *spec) {
    const tile_layout layout = layout_of(spec);
    return (size_t)(layout.tile_cols * halo_words(&layout, spec->max_depth)) * sizeof(uint64_t);
}

/* Post: the most results that one thread holds back in a pass: those of a group of stacks, of the bands that border
 * other threads and stripes, and of the bands that it still reads. */
static int64_t tiles_in_flight(const tile_layout *layout, int lanes) {
    enum { BANDS_HELD = 7 };
    const int64_t stacks = BANDS_HELD * layout->tile_cols + (int64_t)GROUP_BATCHES * lanes;
    return min64(stacks * layout->band_tiles, tile_count(layout));
}

static int64_t tiles_kept(const tile_layout *layout, int lanes) {
    return min64(tiles_in_flight(layout, lanes), divide_up(tile_count(layout), layout->threads));
}

static uint64_t tiled_memory(const stripe_spec *spec, uint64_t landings) {
    const tile_layout layout = layout_of(spec);
    const int lanes = spec->kernel->lanes;
    const uint64_t tiles = (uint64_t)tile_count(&layout);
    const int64_t unshared = layout.threads > 1 ? tile_count(&layout) / UNSHARED_PART : 0;
    const uint64_t in_flight =
        (uint64_t)min64(layout.threads * tiles_in_flight(&layout, lanes) + unshared, tile_count(&layout));
    const uint64_t measures = (uint64_t)(MEASURE_COUNT + spec->rule->shown_states - 1);
    const uint64_t per_tile = (uint64_t)(spec->slots + 1) * sizeof(uint64_t *) +
                              measures * MAX_DEPTH * sizeof(uint64_t) + sizeof(bool) + 2 * sizeof(uint16_t);
    const uint64_t parts[] = {
        pool_memory(tile_size(layout.shape), tile_count(&layout), layout.threads, tiles_kept(&layout, lanes),
                    tiles * (uint64_t)spec->slots + in_flight),
        size_multiply(tiles, per_tile),
        (uint64_t)max_stacks(&layout) * sizeof(tile_stack),
        (uint64_t)layout.threads * worker_memory(&layout, lanes),
        halos_memory(spec, &layout),
        spec->viruses > 0 ? landings_memory(&layout, landings) : 0,
    };
    uint64_t bytes = sizeof(tiled);
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        bytes = size_add(bytes, parts[i]);
    }
    return bytes;
}

static uint64_t tiled_packing(const stripe_spec *spec) {
    const tile_shape shape = tile_shape_of(spec);
    return (uint64_t)shape.margin << 8 | (uint64_t)shape.words;
}

static void tiled_free(stripe *base) {
    tiled *const self = (tiled *)base;
    workers_free(self->workers, self->layout.threads);
    landings_free(&self->landings, &self->layout);
    halos_free(&self->halos);
    for (int measure = 0; measure < MEASURES; measure++) {
        memory_free(self->memory.terms[measure]);
    }
    memory_free(self->memory.has_terms);
    memory_free(self->stacks);
    memory_free(self->awake.masks);
    memory_free(self->awake_next.masks);
    memory_free(self->dead_tile);
    memory_free(self->fresh);
    for (int slot = 0; slot < SLOTS; slot++) {
        memory_free(self->table[slot]);
    }
    pool_free(self->pool);
    memory_free(self);
}

static bool allocate_parts(tiled *self) {
    const stripe_spec *const spec = &self->base.spec;
    const tile_layout *const layout = &self->layout;
    const uint64_t tiles = (uint64_t)tile_count(layout);
    for (int slot = 0; slot < spec->slots; slot++) {
        self->table[slot] = memory_zeroed(tiles, sizeof(uint64_t *));
        if (self->table[slot] == NULL) {
            return false;
        }
    }
    self->pool = pool_create(tile_size(layout->shape), tile_count(layout), layout->threads,
                             tiles_kept(layout, spec->kernel->lanes));
    self->fresh = memory_zeroed(tiles, sizeof(uint64_t *));
    self->dead_tile = memory_zeroed((uint64_t)tile_size(layout->shape), sizeof(uint64_t));
    self->stacks = memory_zeroed((uint64_t)max_stacks(layout), sizeof *self->stacks);
    self->memory.has_terms = memory_zeroed(tiles, sizeof(bool));
    self->workers = workers_create(layout, spec->kernel->lanes);
    return self->pool != NULL && self->fresh != NULL && self->dead_tile != NULL && self->stacks != NULL &&
           self->memory.has_terms != NULL && self->workers != NULL && tile_set_create(&self->awake, layout) &&
           tile_set_create(&self->awake_next, layout) && halos_create(&self->halos, spec, layout) &&
           (spec->viruses == 0 || landings_create(&self->landings, spec, layout));
}

static stripe *tiled_create(const stripe_spec *spec) {
    tiled *const self = memory_zeroed(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->layout = layout_of(spec);
    self->base = (stripe){.spec = *spec};
    self->base.spec.threads = self->layout.threads;
    if (!allocate_parts(self)) {
        tiled_free(&self->base);
        return NULL;
    }
    INVARIANT(tiled_is_valid(self));
    return &self->base;
}

static void tiled_copy(stripe *base, slot_id to, slot_id from) {
    tiled *const self = (tiled *)base;
    const int64_t tiles = tile_count(&self->layout);
#pragma omp parallel for schedule(static) num_threads(self->layout.threads)
    for (int64_t index = 0; index < tiles; index++) {
        if (self->table[to][index] != self->table[from][index]) {
            tiled_replace(self, omp_get_thread_num(), to, index, self->table[from][index]);
        }
    }
    if (to == SLOT_LIVE) {
        self->memory.depth = 0;
    }
}

static bool tiled_equal(const stripe *base, slot_id a, slot_id b) {
    const tiled *const self = (const tiled *)base;
    const size_t bytes = (size_t)tile_size(self->layout.shape) * sizeof(uint64_t);
    for (int64_t index = 0; index < tile_count(&self->layout); index++) {
        const uint64_t *const one = self->table[a][index];
        const uint64_t *const other = self->table[b][index];
        if (one != other && (one == NULL || other == NULL || memcmp(one, other, bytes) != 0)) {
            return false;
        }
    }
    return true;
}

static bool tiled_land(stripe *base, int thread, int step, const uint64_t *cells, int count) {
    tiled *const self = (tiled *)base;
    return landings_add(&self->landings, &base->spec, &self->layout, thread, step, cells, count);
}

const storage_table tiled_storage = {
    .accept = tiled_accept,
    .halo_size = tiled_halo_size,
    .memory = tiled_memory,
    .packing = tiled_packing,
    .create = tiled_create,
    .free = tiled_free,
    .write = tiled_write,
    .read = tiled_read,
    .sow = tiled_sow,
    .copy = tiled_copy,
    .equal = tiled_equal,
    .land = tiled_land,
    .advance = tiled_advance,
    .measure = tiled_measure,
};
