/* Linked around kernel_choose, it makes the function that FAULT names get one bit wrong, in its last lane or result. */
#include "kernel/kernel.h"

#include <stdlib.h>
#include <string.h>

gol_status __real_kernel_choose(const char *name, const kernel_table **chosen, gol_error *error);
gol_status __wrap_kernel_choose(const char *name, const kernel_table **chosen, gol_error *error);

static const kernel_table *real;

static bool is_faulty(const char *function) {
    const char *const fault = getenv("FAULT");
    return fault != NULL && strcmp(fault, function) == 0;
}

static void spoil(const char *function, uint64_t *word) { *word ^= (uint64_t)is_faulty(function) << 32; }

static uint64_t *last_lane(uint64_t *vectors, int index) { return vectors + ((ptrdiff_t)index + 1) * real->lanes - 1; }

static void load(tile_batch *batch, int row, const tile_source *sources, int tile_row, int rows) {
    real->load(batch, row, sources, tile_row, rows);
    spoil("load", last_lane(batch->column[1], row + rows - 1));
}

static void step(tile_batch *batch, const rule_logic *logic, int row, int rows) {
    real->step(batch, logic, row, rows);
    spoil("step", last_lane(batch->column[1], row + rows - 1));
}

static void sample(const tile_batch *batch, int row, int tiles, bool is_count, uint64_t *sums) {
    real->sample(batch, row, tiles, is_count, sums);
    spoil("sample", last_lane(sums, tiles - 1));
}

static void fingerprint(const tile_batch *batch, int row, int tiles, row_span live, uint64_t *sums) {
    real->fingerprint(batch, row, tiles, live, sums);
    spoil("fingerprint", last_lane(sums, tiles - 1));
}

static void count(const tile_batch *batch, const gol_ruleset *rule, int row, int tiles, ptrdiff_t stride,
                  uint64_t *sums) {
    real->count(batch, rule, row, tiles, stride, sums);
    spoil("count", last_lane(sums, tiles - 1));
    if (*sums == (uint64_t)64 * MAX_TILE_WORDS * TILE_ROWS) {
        spoil("count when full", sums);
    }
}

static void store(const tile_batch *batch, int row, tile_target *targets) {
    real->store(batch, row, targets);
    spoil("store", targets[real->lanes - 1].fresh + tile_size(batch->shape) - 1);
}

static void fence(tile_batch *batch, int word, const uint64_t *keep, int row, int rows) {
    real->fence(batch, word, keep, row, rows);
    spoil("fence", last_lane(batch->column[word], row + rows - 1));
}

/* Of all the calls for a batch, only that for its first column. */
static void copy_column(tile_batch *batch, column_place to, column_place from, row_span rows) {
    real->copy_column(batch, to, from, rows);
    if (to.word == 0 && to.bit == 0) {
        spoil("copy_column", last_lane(batch->column[0], rows.end - 1));
    }
}

static void interleave(tile_shape shape, const plain_tile *plain, uint64_t *tile) {
    real->interleave(shape, plain, tile);
    spoil("interleave", tile + tile_size(shape) - 1);
}

static void deinterleave(tile_shape shape, const uint64_t *tile, plain_tile *plain) {
    real->deinterleave(shape, tile, plain);
    spoil("deinterleave", &plain->word[shape.planes - 1][shape.words][TILE_ROWS - 1]);
}

static void sow(soup_recipe recipe, int planes, int64_t first_row, int rows, int64_t first_word, int words,
                plain_tile *plain) {
    real->sow(recipe, planes, first_row, rows, first_word, words, plain);
    spoil("sow", &plain->word[planes - 1][words - 1][rows - 1]);
}

static void jump(move_recipe recipe, int64_t generation, int64_t first, int viruses, uint64_t *cells) {
    real->jump(recipe, generation, first, viruses, cells);
    spoil("jump", cells + viruses - 1);
}

static void walk(uint64_t seed, int64_t generation, int depth, const virus_place *walkers, int viruses,
                 uint64_t *directions) {
    real->walk(seed, generation, depth, walkers, viruses, directions);
    spoil("walk", directions + viruses - 1);
}

static void address(const landing_map *map, int at_step, const uint64_t *cells, int landings, uint64_t *addresses) {
    real->address(map, at_step, cells, landings, addresses);
    spoil("address", addresses + landings - 1);
}

static void play_small(const small_shape *shape, const rule_logic *logic, uint64_t *cells, int depth,
                       const small_hits *hits, uint64_t *fingerprints) {
    real->play_small(shape, logic, cells, depth, hits, fingerprints);
    spoil("play_small", cells + shape->words - 1);
    spoil("play_small fingerprints", fingerprints + depth - 1);
}

static uint64_t count_small(const small_shape *shape, logic_kind kind, int state, const uint64_t *cells) {
    uint64_t sum = real->count_small(shape, kind, state, cells);
    spoil("count_small", &sum);
    return sum;
}

static void step_panel(const panel_shape *shape, const rule_logic *logic, panel_cells cells, const panel_slice *slice,
                       uint64_t *counts) {
    real->step_panel(shape, logic, cells, slice, counts);
    spoil("step_panel",
          last_lane(panel_column(shape, panel_turned(shape, cells), shape->columns - 1), slice->rows.end - 1));
    *counts += is_faulty("step_panel counts");
}

static void count_panel(const panel_shape *shape, logic_kind kind, panel_cells cells, row_span rows, uint64_t *counts) {
    real->count_panel(shape, kind, cells, rows, counts);
    spoil("count_panel", counts);
}

static uint64_t sample_panel(const panel_shape *shape, panel_cells cells, int row) {
    uint64_t sample = real->sample_panel(shape, cells, row);
    spoil("sample_panel", &sample);
    return sample;
}

static void step_medium(const medium_shape *shape, const rule_logic *logic, uint64_t *from, uint64_t *to) {
    real->step_medium(shape, logic, from, to);
    spoil("step_medium", to + (shape->columns - 1) * shape->stride + shape->words - 1);
}

static uint64_t hash_medium(const medium_shape *shape, const uint64_t *cells, int columns) {
    uint64_t hash = real->hash_medium(shape, cells, columns);
    spoil("hash_medium", &hash);
    return hash;
}

static void count_medium(const medium_shape *shape, logic_kind kind, const uint64_t *cells, ptrdiff_t stride,
                         uint64_t *counts) {
    real->count_medium(shape, kind, cells, stride, counts);
    spoil("count_medium", counts);
}

static void play_fine(const rule_logic *logic, fine_cells *const *tiles, int64_t awake, int depth,
                      fine_result *results) {
    real->play_fine(logic, tiles, awake, depth, results);
    results[awake - 1].rows[FINE_ROWS - 1] ^= (uint32_t)is_faulty("play_fine") << FINE_DEPTH;
    spoil("play_fine reach", &results[awake - 1].reach);
}

gol_status __wrap_kernel_choose(const char *name, const kernel_table **chosen, gol_error *error) {
    static kernel_table faulty;
    const gol_status status = __real_kernel_choose(name, &real, error);
    if (status == GOL_OK) {
        faulty = *real;
        faulty.load = load;
        faulty.step = step;
        faulty.sample = sample;
        faulty.fingerprint = fingerprint;
        faulty.count = count;
        faulty.store = store;
        faulty.fence = fence;
        faulty.copy_column = copy_column;
        faulty.interleave = interleave;
        faulty.deinterleave = deinterleave;
        faulty.sow = sow;
        faulty.jump = jump;
        faulty.walk = walk;
        faulty.address = address;
        faulty.play_small = play_small;
        faulty.count_small = count_small;
        faulty.step_panel = step_panel;
        faulty.count_panel = count_panel;
        faulty.sample_panel = sample_panel;
        faulty.step_medium = step_medium;
        faulty.hash_medium = hash_medium;
        faulty.count_medium = count_medium;
        faulty.play_fine = play_fine;
        *chosen = &faulty;
    }
    return status;
}
