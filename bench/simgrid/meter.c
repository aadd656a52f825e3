/* Charges a simulated host for the cells and viruses that gol plays, and notes each rank's passes and memory. The
 * linker sends gol's calls of NAME to __wrap_NAME, and __real_NAME is gol's own. */
#include "base/contract.h"
#include "comm/comm.h"
#include "grid/panels/slices.h"
#include "grid/tiled/batch/infection.h"
#include "grid/tiled/batch/worker.h"
#include "sim/start.h"
#include "viruses/moves.h"

#include <gol/team.h>

#include <inttypes.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <smpi/smpi.h>
#include <stdio.h>

enum { MOST_RANKS = 1 << 16, CACHE_BYTES = 1 << 20 };

/* What the extended game costs, in Life's cells on the same core. README.md has the measurements. */
static const double extended_cell = 4.4, drawn_jump = 350, drawn_step = 530, listed_landing = 770, infected_cell = 640,
                    sent_word = 530;

/* The steady state runs from the start of the second pass to the start of the last. */
typedef struct meter {
    int64_t passes;
    int64_t generations, last_depth; /* those of the steady state, and of the pass after it */
    double start, end;
    uint64_t bytes; /* all that was ever asked for, so no less than the peak */
} meter;

/* The ranks are actors that take turns in one process. */
static meter *own_meter(void) {
    static meter meters[MOST_RANKS + 1];
    const aid_t actor = sg_actor_self_get_pid();
    REQUIRE(actor >= 0 && actor <= MOST_RANKS);
    return &meters[actor];
}

/* Declares gol's function under both of its new names, and starts the wrapper's definition. */
#define WRAP(type, name, ...) \
    type __real_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

/* A host's "flop" is one bit of a vector for one generation. Margins, idle lanes and the halo rows, of which a step
 * plays depth - 1 on average, cost as much as cells that count. */
static void charge_pass(const stripe_spec *spec, int rows, int words, int depth) {
    const double bits = 64.0 * words * spec->kernel->lanes * (rows + depth - 1);
    smpi_execute_flops(bits * depth * (spec->rule->logic.kind == LOGIC_EXTENDED ? extended_cell : 1));
}

WRAP(void, worker_advance, tile_worker *worker, tiled *self, int depth, measure_set measures) {
    __real_worker_advance(worker, self, depth, measures);
    charge_pass(&self->base.spec, worker->stack[0]->length * TILE_ROWS, self->layout.shape.words, depth);
}

WRAP(void, slices_play, panel_worker *worker, const panelled *self, panel *of, panel_task task) {
    __real_slices_play(worker, self, of, task);
    charge_pass(&self->base.spec, of->rows, self->layout.shape.columns, task.depth);
}

WRAP(void, moves_jump, const gol_config *config, const kernel_table *kernel, int64_t generation, int64_t first,
     int count, uint64_t *cells) {
    __real_moves_jump(config, kernel, generation, first, count, cells);
    smpi_execute_flops(count * drawn_jump);
}

WRAP(void, moves_directions, const gol_config *config, const kernel_table *kernel, int64_t generation, int depth,
     const virus_place *walkers, int count, uint64_t *directions) {
    __real_moves_directions(config, kernel, generation, depth, walkers, count, directions);
    smpi_execute_flops(count * depth * drawn_step);
}

WRAP(bool, stripe_land, stripe *self, int thread, int step, const uint64_t *cells, int count) {
    smpi_execute_flops((double)count * listed_landing);
    return __real_stripe_land(self, thread, step, cells, count);
}

WRAP(int64_t, infect_batch, const tile_worker *worker, const tiled *self, int step) {
    const int64_t count = __real_infect_batch(worker, self, step);
    smpi_execute_flops((double)count * infected_cell);
    return count;
}

/* Packing a box for another rank, and copying it. */
WRAP(void, comm_exchange_add, comm_exchange *exchange, comm_side side) {
    smpi_execute_flops((double)side.size / sizeof(uint64_t) * sent_word);
    __real_comm_exchange_add(exchange, side);
}

WRAP(bool, stripe_advance, stripe *self, int depth, measure_set measures, const halo_link *link, pass_sums *sums) {
    meter *const own = own_meter();
    own->passes++;
    own->end = simgrid_get_clock();
    if (own->passes <= 2) {
        own->start = own->end;
    } else {
        own->generations += own->last_depth;
    }
    own->last_depth = depth;
    return __real_stripe_advance(self, depth, measures, link, sums);
}

/* The passes of a trial soup are not the game's. */
WRAP(gol_status, start_check, const gol_team *team, const gol_config *config, stripe_spec *spec, gol_error *error) {
    const gol_status status = __real_start_check(team, config, spec, error);
    *own_meter() = (meter){.bytes = own_meter()->bytes};
    return status;
}

WRAP(void, gol_team_free, gol_team *team) {
    const meter *const own = own_meter();
    (void)fprintf(stderr, "meter: %d %" PRId64 " %" PRId64 " %.12f %.12f %" PRIu64 "\n", gol_team_rank(team),
                  own->passes - 2, own->generations, own->start, own->end, own->bytes);
    __real_gol_team_free(team);
}

/* The cache decides the height of a batch, which must not depend on the machine that simulates. */
WRAP(int64_t, machine_cache_size, void) { return CACHE_BYTES; }

WRAP(void *, memory_zeroed, uint64_t count, size_t size) {
    own_meter()->bytes += count * size;
    return __real_memory_zeroed(count, size);
}

WRAP(void *, memory_resize, void *block, uint64_t count, size_t size) {
    own_meter()->bytes += count * size;
    return __real_memory_resize(block, count, size);
}

WRAP(void *, memory_aligned, uint64_t count, size_t size) {
    own_meter()->bytes += count * size;
    return __real_memory_aligned(count, size);
}

WRAP(void *, memory_map, size_t bytes) {
    own_meter()->bytes += bytes;
    return __real_memory_map(bytes);
}
