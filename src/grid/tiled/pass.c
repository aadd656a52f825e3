/* A pass over a tiled stripe: its order, its division among threads, and the moment when results replace old tiles. */
#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/tiled/tiles.h"
#include "grid/tiled/worker.h"

#include <omp.h>
#include <string.h>

/* What to do with a list of stacks. */
typedef struct pass_task {
    int depth; /* 0 only measures */
    measure_set measures;
    int64_t first_free, end_free; /* tile rows that no later list reads, so that they can be replaced early */
    const halo_link *busy_link;   /* to be polled, or NULL */
} pass_task;

/* Makes a stack's results the live tiles, and wakes their readers. Pre: no stack will read the old ones. */
static void commit(tiled *self, int thread, tile_stack *stack) {
    if (stack->changes.any == 0) {
        return;
    }
    for (int index = 0; index < stack->length; index++) {
        if ((stack->changes.any >> index & 1) != 0) {
            const int64_t tile = tile_index(&self->layout, stack->tile_row + index, stack->tile_col);
            tiled_replace(self, thread, SLOT_LIVE, tile, self->fresh[tile]);
        }
    }
    tile_set_add_readers(&self->awake_next, &self->layout, self->base.spec.wrap, stack);
    stack->changes.any = 0;
}

static void play_batch(tile_worker *worker, tiled *self, const pass_task *task) {
    if (task->depth > 0) {
        worker_advance(worker, self, task->depth, task->measures);
    } else {
        worker_measure(worker, self, task->measures);
    }
    worker->busy_lanes = 0;
    if (task->busy_link != NULL && worker->thread == 0) {
        task->busy_link->poll(task->busy_link->context);
    }
}

static void play_group(tile_worker *worker, tiled *self, const pass_task *task, tile_stack *stacks, int64_t count) {
    for (int64_t length = self->layout.band_tiles; length >= 1; length--) {
        for (int64_t i = 0; i < count; i++) {
            if (stacks[i].length == length) {
                worker->stack[worker->busy_lanes++] = &stacks[i];
            }
            if (worker->busy_lanes == self->base.spec.kernel->lanes) {
                play_batch(worker, self, task);
            }
        }
    }
    if (worker->busy_lanes > 0) {
        play_batch(worker, self, task);
    }
}

/* Plays stacks first..end - 1 of the list. A stack reads only its own band and the two beside it, so the thread
 * replaces tiles two bands behind itself, unless another thread's stacks are near. A pass is thus all but in place. */
static void play_share(tile_worker *worker, tiled *self, const pass_task *task, stack_list list, int64_t first,
                       int64_t end) {
    const int64_t group = (int64_t)GROUP_BATCHES * self->base.spec.kernel->lanes;
    const int64_t band_before = first > 0 ? list.stacks[first - 1].band : INT32_MIN;
    int64_t settled = first;
    for (int64_t next = first; next < end;) {
        const int64_t count = min64(group, end - next);
        play_group(worker, self, task, list.stacks + next, count);
        next += count;
        const int64_t band_after = next < list.count ? list.stacks[next].band : INT32_MAX;
        for (; settled < next && list.stacks[settled].band + 1 < band_after; settled++) {
            tile_stack *const stack = &list.stacks[settled];
            if (stack->band - 1 > band_before && stack->tile_row >= task->first_free &&
                stack->tile_row + stack->length <= task->end_free) {
                commit(self, worker->thread, stack);
            }
        }
    }
}

/* Post: the stack, at the start of a batch, before which that much of the list's work lies. */
static int64_t stack_after(stack_list list, int lanes, int64_t work) {
    int64_t low = 0;
    for (int64_t high = list.count; low < high;) {
        const int64_t middle = low + (high - low) / 2;
        if (list.stacks[middle].work_before < work) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low == list.count ? low : min64((low + lanes / 2) / lanes * lanes, list.count);
}

/* Post: all threads or one, since the OpenMP runtime ends and restarts threads when a team's size changes. */
static int threads_for(const tiled *self, int64_t stacks) {
    return stacks > self->base.spec.kernel->lanes ? self->layout.threads : 1;
}

/* Each thread has a fixed share, which keeps it on its own memory. The end of the list is left to whichever threads
 * finish first, since cores are seldom equally fast. */
static void play_list(tiled *self, const pass_task *task, stack_list list) {
    if (list.count == 0) {
        return;
    }
#pragma omp parallel num_threads(threads_for(self, list.count))
    {
        const int lanes = self->base.spec.kernel->lanes;
        const int thread = omp_get_thread_num();
        const int threads = omp_get_num_threads();
        tile_worker *const worker = &self->workers[thread];
        const int64_t fixed = list_work(list) - (threads > 1 ? list_work(list) / UNSHARED_PART : 0);
        play_share(worker, self, task, list, stack_after(list, lanes, fixed * thread / threads),
                   stack_after(list, lanes, fixed * (thread + 1) / threads));
        const int64_t unshared = stack_after(list, lanes, fixed);
#pragma omp for schedule(dynamic) nowait
        for (int64_t first = unshared; first < list.count; first += lanes) {
            play_group(worker, self, task, list.stacks + first, min64(lanes, list.count - first));
        }
    }
}

static void commit_rest(tiled *self, int64_t count) {
#pragma omp parallel for schedule(static) num_threads(threads_for(self, count))
    for (int64_t i = 0; i < count; i++) {
        commit(self, omp_get_thread_num(), &self->stacks[i]);
    }
}

/* Post: *sums has gained what the workers measured, and they start afresh; false if one ran out of memory. */
static bool collect_sums(tiled *self, pass_sums *sums) {
    bool ok = true;
    for (tile_worker *worker = self->workers; worker < self->workers + self->layout.threads; worker++) {
        for (int measure = 0; measure < MEASURES; measure++) {
            for (int step = 0; step < MAX_DEPTH; step++) {
                sums->of[measure][step] += worker->sums.of[measure][step];
            }
        }
        worker->sums = (pass_sums){0};
        ok = ok && !worker->out_of_memory;
    }
    return ok;
}

/* Adds to `set` each live tile that is not empty and, `with_neighbours`, the eight around it. */
static void add_occupied(const tiled *self, bool with_neighbours, tile_set *set) {
    const tile_layout *const layout = &self->layout;
    const bool from_nothing = with_neighbours && self->base.spec.rule->makes_life_from_nothing;
    for (int64_t tile_row = 0; tile_row < layout->tile_rows; tile_row++) {
        const int64_t top = tile_row * TILE_ROWS;
        for (int64_t tile_col = 0; tile_col < layout->tile_cols; tile_col++) {
            if (self->table[SLOT_LIVE][tile_index(layout, tile_row, tile_col)] == NULL && !from_nothing) {
                continue;
            }
            if (with_neighbours) {
                tile_set_add_around(set, layout, self->base.spec.wrap, tile_col, top - 1, top + TILE_ROWS);
            } else {
                tile_set_add_rows(set, layout, tile_col, top, top);
            }
        }
    }
}

/* What the last pass did says nothing about one of another depth, or about cells from elsewhere.
 * Post: the measures that this pass can take, which are none if memory is short for their terms. */
static measure_set start_afresh(tiled *self, int depth, measure_set measures) {
    pass_memory *const memory = &self->memory;
    const uint64_t tiles = (uint64_t)tile_count(&self->layout);
    for (int measure = 0; measure < MEASURES; measure++) {
        if (is_asked(measures, measure) && memory->terms[measure] == NULL) {
            memory->terms[measure] = memory_zeroed(tiles, MAX_DEPTH * sizeof(uint64_t));
            measures = memory->terms[measure] != NULL ? measures : 0;
        }
    }
    memset(memory->has_terms, 0, tiles * sizeof *memory->has_terms);
    memory->totals = (pass_sums){0};
    memory->depth = depth;
    memory->measures = measures;
    halos_forget(&self->halos, &self->layout, depth);
    tile_set_clear(&self->awake, &self->layout);
    add_occupied(self, true, &self->awake);
    return measures;
}

/* Plays the tile rows that read no halo while the halos travel, then the others. Post: returns the stacks played. */
static int64_t play_overlapped(tiled *self, pass_task task, const halo_buffers *buffers, const halo_link *link) {
    const tile_layout *const layout = &self->layout;
    /* The last tile may hold a single row, so the one above it can read the halo too. */
    const int64_t first = has_halo(&self->base.spec, SIDE_ABOVE) ? 1 : 0;
    const int64_t end = max64(layout->tile_rows - (has_halo(&self->base.spec, SIDE_BELOW) ? 2 : 0), first);
    link->start(link->context, buffers);
    stack_list inner = {self->stacks, 0};
    tile_set_list(&self->awake, layout, first, end, &inner);
    play_list(self, &(pass_task){task.depth, task.measures, first + 1, end - 1, link}, inner);
    link->finish(link->context);

    halos_accept(&self->halos, layout, self->base.spec.wrap, self->table[SLOT_LIVE], task.depth, &self->awake);
    stack_list outer = {self->stacks + inner.count, 0};
    tile_set_list(&self->awake, layout, 0, first, &outer);
    tile_set_list(&self->awake, layout, end, layout->tile_rows, &outer);
    play_list(self, &task, outer);
    return inner.count + outer.count;
}

/* Plays a stripe that is the whole grid. On a torus it is its own neighbour. Post: returns the stacks played. */
static int64_t play_alone(tiled *self, pass_task task, const halo_buffers *buffers) {
    if (self->base.spec.wrap) {
        memcpy(buffers->incoming[SIDE_ABOVE], buffers->outgoing[SIDE_BELOW], buffers->size);
        memcpy(buffers->incoming[SIDE_BELOW], buffers->outgoing[SIDE_ABOVE], buffers->size);
        halos_accept(&self->halos, &self->layout, true, self->table[SLOT_LIVE], task.depth, &self->awake);
    }
    stack_list all = {self->stacks, 0};
    tile_set_list(&self->awake, &self->layout, 0, self->layout.tile_rows, &all);
    play_list(self, &task, all);
    return all.count;
}

static int64_t cells_in_stacks(const tiled *self, int64_t count) {
    const tile_layout *const layout = &self->layout;
    const int64_t width = tile_width(layout->shape);
    int64_t cells = 0;
    for (const tile_stack *stack = self->stacks; stack < self->stacks + count; stack++) {
        cells += min64((int64_t)stack->length * TILE_ROWS, layout->rows - (int64_t)stack->tile_row * TILE_ROWS) *
                 min64(width, layout->cols - stack->tile_col * width);
    }
    return cells;
}

bool tiled_advance(stripe *base, int depth, measure_set measures, const halo_link *link, pass_sums *sums) {
    tiled *const self = (tiled *)base;
    INVARIANT(tiled_is_valid(self));
    pass_task task = {depth, measures, 0, self->layout.tile_rows, NULL};
    if (self->memory.depth != depth || self->memory.measures != measures) {
        /* Even short of memory the pass goes on, since the neighbours wait for its halos. */
        task.measures = start_afresh(self, depth, measures);
    }
    /* The next pass too: the same cells will have another future without these viruses. */
    landings_wake(&self->landings, &self->layout, &self->awake, &self->awake_next);
    const halo_buffers buffers = halos_offer(&self->halos, &self->layout, self->table[SLOT_LIVE], depth);
    const int64_t stacks =
        link != NULL ? play_overlapped(self, task, &buffers, link) : play_alone(self, task, &buffers);
    commit_rest(self, stacks);
    base->updates += (double)cells_in_stacks(self, stacks) * depth;

    self->halos.are_current = false;
    landings_clear(&self->landings, &self->layout);
    const tile_set used = self->awake;
    self->awake = self->awake_next;
    self->awake_next = used;
    tile_set_clear(&self->awake_next, &self->layout);
    const bool ok = collect_sums(self, &self->memory.totals);
    *sums = self->memory.totals;
    return ok && task.measures == measures;
}

void tiled_measure(stripe *base, measure_set measures, pass_sums *sums) {
    tiled *const self = (tiled *)base;
    INVARIANT(tiled_is_valid(self));
    tile_set *const occupied = &self->awake_next; /* empty between passes */
    add_occupied(self, false, occupied);
    stack_list all = {self->stacks, 0};
    tile_set_list(occupied, &self->layout, 0, self->layout.tile_rows, &all);
    tile_set_clear(occupied, &self->layout);
    play_list(self, &(pass_task){.measures = measures}, all);
    *sums = (pass_sums){0};
    (void)collect_sums(self, sums);
}
