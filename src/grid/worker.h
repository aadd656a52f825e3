/* One thread's part in a pass: it takes a run into each lane of its batch, and plays them all through the pass. */
#ifndef GOL_GRID_WORKER_H
#define GOL_GRID_WORKER_H

#include "base/memory.h"
#include "grid/tiled.h"

/* The row of a batch that holds each run's first; the halo lies above it. */
enum { BATCH_TOP = MAX_DEPTH };

/* Invariant: the arrays of `batch`, and `sink`, lie in `storage`. */
struct tile_worker {
    _Alignas(CACHE_LINE) tile_batch batch;
    int thread;
    uint64_t *storage;
    bool is_touched;
    uint64_t *sink;           /* a tile for the results of idle lanes */
    tile_run *run[MAX_LANES]; /* longest first */
    int busy_lanes;
    pass_sums sums;     /* what its tiles add to the totals, less what they added before */
    bool out_of_memory; /* some of its results were lost */
};

uint64_t worker_memory(const tile_layout *layout, int lanes);

/* Post: a worker for each of the layout's threads, or NULL if memory is short. */
tile_worker *workers_create(const tile_layout *layout, int lanes);

/* `workers` may be NULL. */
void workers_free(tile_worker *workers, int count);

/* Pre: worker->run holds `busy_lanes` runs, at least one, and no tile that they read is being replaced.
 * Post: their `changes` are set, with the changed tiles in self->fresh; their terms and worker->sums are up to date. */
void worker_advance(tile_worker *worker, tiled *self, int depth, measure_set measures);

/* Pre: the same. Post: worker->sums has gained the measures of the runs as they are, at step 0. */
void worker_measure(tile_worker *worker, tiled *self, measure_set measures);

/* Post: the word that holds one lane's bits of a row. */
static inline uint64_t *lane_word(const tile_batch *batch, int lanes, int lane, int plane, int word, int64_t row) {
    return batch->column[word] + ((int64_t)plane * batch->height + row) * lanes + lane;
}

/* Post: the row of the stripe that a run's row of the batch holds, less that row's number. */
static inline int64_t run_origin(const tile_run *run) { return (int64_t)run->tile_row * TILE_ROWS - BATCH_TOP; }

#endif
