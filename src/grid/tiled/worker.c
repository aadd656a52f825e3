#include "grid/tiled/worker.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "grid/tiled/edges.h"
#include "grid/tiled/infection.h"

#include <string.h>

/* The sample is the grid's rows with this remainder by TILE_ROWS: one in each tile, wherever the stripe starts. */
enum { SAMPLED_ROW = TILE_ROWS / 2 };

static int64_t whole_lines(int64_t words) {
    enum { LINE_WORDS = CACHE_LINE / sizeof(uint64_t) };
    return divide_up(words, LINE_WORDS) * LINE_WORDS;
}

static int64_t column_words(const tile_layout *layout, int lanes) {
    return whole_lines((int64_t)layout->shape.planes * batch_height(layout) * lanes);
}

/* The word columns and their two spares, the row keys, the masks of own bits, and the sink. */
uint64_t worker_memory(const tile_layout *layout, int lanes) {
    const int64_t words = (layout->shape.words + 3) * column_words(layout, lanes) +
                          whole_lines((int64_t)MAX_TILE_WORDS * lanes) + tile_size(layout->shape);
    return (uint64_t)words * sizeof(uint64_t);
}

static bool worker_create(tile_worker *worker, const tile_layout *layout, int lanes) {
    worker->storage = memory_aligned(worker_memory(layout, lanes), 1);
    if (worker->storage == NULL) {
        return false;
    }
    tile_batch *const batch = &worker->batch;
    batch->shape = layout->shape;
    batch->height = batch_height(layout);
    uint64_t *next = worker->storage;
    for (int word = 0; word < layout->shape.words; word++, next += column_words(layout, lanes)) {
        batch->column[word] = next;
    }
    batch->spare[0] = next;
    batch->spare[1] = batch->spare[0] + column_words(layout, lanes);
    batch->row_key = batch->spare[1] + column_words(layout, lanes);
    batch->own = batch->row_key + column_words(layout, lanes);
    worker->sink = batch->own + whole_lines((int64_t)MAX_TILE_WORDS * lanes);
    return true;
}

tile_worker *workers_create(const tile_layout *layout, int lanes) {
    tile_worker *const workers = memory_aligned((uint64_t)layout->threads, sizeof *workers);
    if (workers == NULL) {
        return NULL;
    }
    for (int thread = 0; thread < layout->threads; thread++) {
        workers[thread] = (tile_worker){.thread = thread};
        if (!worker_create(&workers[thread], layout, lanes)) {
            workers_free(workers, thread);
            return NULL;
        }
    }
    return workers;
}

void workers_free(tile_worker *workers, int count) {
    for (int thread = 0; workers != NULL && thread < count; thread++) {
        memory_free(workers[thread].storage);
    }
    memory_free(workers);
}

static int lanes_of(const tiled *self) { return self->base.spec.kernel->lanes; }

static int longest(const tile_worker *worker) { return worker->stack[0]->length; }

static int row_of_tile(int index) { return BATCH_TOP + index * TILE_ROWS; }

/* Post: the row of the batch after the last that is the stack's own. */
static int own_end(const tiled *self, const tile_stack *stack) {
    return (int)min64(row_of_tile(stack->length), self->layout.rows - stack_origin(stack));
}

static int sampled_row(const tiled *self) { return (int)modulo(SAMPLED_ROW - self->base.spec.first_row, TILE_ROWS); }

static void set_row_keys(tile_worker *worker, const tiled *self, measure_set measures) {
    const bool every_row = is_asked(measures, MEASURE_FINGERPRINT) || worker->batch.ragged;
    const int lanes = lanes_of(self);
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        const tile_stack *const stack = worker->stack[lane];
        const int64_t origin = self->base.spec.first_row + stack_origin(stack);
        const int end = own_end(self, stack);
        for (int row = BATCH_TOP + (every_row ? 0 : sampled_row(self)); row < row_of_tile(stack->length);
             row += every_row ? 1 : TILE_ROWS) {
            const uint64_t place = (uint64_t)(origin + row) << 32 | (uint64_t)stack->tile_col;
            worker->batch.row_key[row * lanes + lane] = row < end ? key_of(place) | 1 : 0;
        }
    }
}

/* Post: whether its tiles reach past the stripe to where cells may live: a halo, a seam, or a birth from nothing. */
static bool holds_foreign_cells(const tiled *self, const tile_stack *stack) {
    const stripe_spec *const spec = &self->base.spec;
    return own_end(self, stack) < row_of_tile(stack->length) ||
           (stack->tile_col == self->layout.tile_cols - 1 && (spec->wrap || spec->rule->makes_life_from_nothing));
}

/* Tells the kernel which bits of the batch are the stacks' own. */
static void describe_lanes(tile_worker *worker, const tiled *self, measure_set measures) {
    tile_batch *const batch = &worker->batch;
    const int lanes = lanes_of(self);
    if (!worker->is_touched) {
        /* Done by the worker's own thread, which places the pages near it. */
        memset(worker->storage, 0, worker_memory(&self->layout, lanes));
        worker->is_touched = true;
    }
    batch->ragged = false;
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        const tile_stack *const stack = worker->stack[lane];
        batch->ragged = batch->ragged || holds_foreign_cells(self, stack);
        const bool at_dead_edge = stack->tile_col == 0 && !self->base.spec.wrap;
        batch->west_keep[lane] = ~((uint64_t)at_dead_edge << batch->shape.margin);
        for (int word = 0; word < batch->shape.words; word++) {
            batch->own[word * lanes + lane] = layout_own_bits(&self->layout, stack->tile_col, word);
        }
    }
    if (measures != 0) {
        set_row_keys(worker, self, measures);
    }
}

static void load_stacks(tile_worker *worker, const tiled *self, int depth) {
    const int lanes = lanes_of(self);
    const int halo = (int)divide_up(depth, lanes) * lanes;
    const int beyond = depth > 0; /* tiles to load at each end */
    for (int index = -beyond; index < longest(worker) + beyond; index++) {
        tile_source sources[MAX_LANES];
        for (int lane = 0; lane < lanes; lane++) {
            sources[lane] = (tile_source){self->dead_tile, self->dead_tile, self->dead_tile};
            if (lane < worker->busy_lanes && index <= worker->stack[lane]->length) {
                const int64_t tile_row = worker->stack[lane]->tile_row + index;
                const int64_t tile_col = worker->stack[lane]->tile_col;
                sources[lane] =
                    (tile_source){tile_to_read(self, tile_row, tile_col - 1), tile_to_read(self, tile_row, tile_col),
                                  tile_to_read(self, tile_row, tile_col + 1)};
            }
        }
        const int first = index < 0 ? TILE_ROWS - halo : 0;
        const int rows = index < 0 || index == longest(worker) ? halo : TILE_ROWS;
        self->base.spec.kernel->load(&worker->batch, row_of_tile(index) + first, sources, first, rows);
    }
}

static void measure_tile(const tile_worker *worker, const tiled *self, int measure, int index, uint64_t *terms) {
    const kernel_table *const kernel = self->base.spec.kernel;
    if (measure == MEASURE_SAMPLE) {
        kernel->fingerprint(&worker->batch, row_of_tile(index) + sampled_row(self), 1, terms);
    } else if (measure == MEASURE_FINGERPRINT) {
        kernel->fingerprint(&worker->batch, row_of_tile(index), TILE_ROWS, terms);
    } else {
        kernel->count(&worker->batch, self->base.spec.rule->logic.kind, measure - MEASURE_COUNT + 1, row_of_tile(index),
                      terms);
    }
}

/* Adds each tile's term to the worker's sums. With a `memory`, it takes the place of the tile's last one. */
static void measure_stacks(tile_worker *worker, const tiled *self, measure_set measures, int step,
                           pass_memory *memory) {
    for (; measures != 0; measures &= measures - 1) {
        const int measure = __builtin_ctz(measures);
        uint64_t sum = 0;
        for (int index = 0; index < longest(worker); index++) {
            uint64_t terms[MAX_LANES];
            measure_tile(worker, self, measure, index, terms);
            for (int lane = 0; lane < worker->busy_lanes && index < worker->stack[lane]->length; lane++) {
                sum += terms[lane];
                if (memory != NULL) {
                    const tile_stack *const stack = worker->stack[lane];
                    const int64_t tile = tile_index(&self->layout, stack->tile_row + index, stack->tile_col);
                    uint64_t *const term = &memory->terms[measure][tile * MAX_DEPTH + step];
                    sum -= memory->has_terms[tile] ? *term : 0;
                    *term = terms[lane];
                }
            }
        }
        worker->sums.of[measure][step] += sum;
    }
}

/* Keeps a result only if it is new and not empty. */
static void keep_result(tile_worker *worker, tiled *self, tile_stack *stack, int index, const tile_target *target) {
    const int64_t tile = tile_index(&self->layout, stack->tile_row + index, stack->tile_col);
    self->memory.has_terms[tile] = true;
    if (target->fresh == worker->sink) {
        worker->out_of_memory = true;
        return;
    }
    const bool changed = stack_note_changes(stack, &self->layout, index, target->upper_change, target->lower_change);
    self->fresh[tile] = changed && target->cells != 0 ? target->fresh : NULL;
    if (self->fresh[tile] == NULL) {
        pool_give(self->pool, worker->thread, target->fresh);
    }
}

static void store_stacks(tile_worker *worker, tiled *self) {
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        const tile_stack *const stack = worker->stack[lane];
        clear_lane_rows(worker, self, lane, own_end(self, stack), row_of_tile(stack->length));
    }
    for (int index = 0; index < longest(worker); index++) {
        tile_target targets[MAX_LANES];
        for (int lane = 0; lane < lanes_of(self); lane++) {
            targets[lane] = (tile_target){.old = self->dead_tile, .fresh = worker->sink};
        }
        int storing = 0;
        for (; storing < worker->busy_lanes && index < worker->stack[storing]->length; storing++) {
            const tile_stack *const stack = worker->stack[storing];
            const uint64_t *const old =
                self->table[SLOT_LIVE][tile_index(&self->layout, stack->tile_row + index, stack->tile_col)];
            uint64_t *const fresh = pool_take(self->pool, worker->thread);
            targets[storing].old = old != NULL ? old : self->dead_tile;
            targets[storing].fresh = fresh != NULL ? fresh : worker->sink;
        }
        self->base.spec.kernel->store(&worker->batch, row_of_tile(index), targets);
        for (int lane = 0; lane < storing; lane++) {
            keep_result(worker, self, worker->stack[lane], index, &targets[lane]);
        }
    }
}

void worker_advance(tile_worker *worker, tiled *self, int depth, measure_set measures) {
    REQUIRE(worker->busy_lanes >= 1 && worker->busy_lanes <= lanes_of(self));
    describe_lanes(worker, self, measures);
    load_stacks(worker, self, depth);
    if (self->base.spec.wrap) {
        wrap_columns(worker, self, depth);
    }
    const batch_fences fences = fences_of(worker, self);
    int last_own_end = 0;
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        last_own_end = (int)max64(last_own_end, own_end(self, worker->stack[lane]));
    }
    for (int step = 0; step < depth; step++) {
        /* Each generation needs one row less of the halos than the one before. */
        const int reach = depth - 1 - step;
        const int first = (int)max64(BATCH_TOP - reach, fences.top);
        const int end = (int)min64(last_own_end + reach, fences.bottom);
        self->base.spec.kernel->step(&worker->batch, &self->base.spec.rule->logic, first, (end - first + 1) / 2 * 2);
        fences_apply(&fences, worker, self, first, end);
        if (self->landings.has_any) {
            (void)infect_batch(worker, self, step);
        }
        measure_stacks(worker, self, measures, step, &self->memory);
    }
    store_stacks(worker, self);
}

void worker_measure(tile_worker *worker, tiled *self, measure_set measures) {
    REQUIRE(worker->busy_lanes >= 1 && worker->busy_lanes <= lanes_of(self));
    describe_lanes(worker, self, measures);
    load_stacks(worker, self, 0);
    measure_stacks(worker, self, measures, 0, NULL);
}
