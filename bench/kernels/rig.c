#include "rig.h"

#include "base/contract.h"
#include "kernel/isa.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory) {
    if (memory == NULL) {
        (void)fputs("kernel_bench: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

void *rig_allocate(int64_t count, size_t size) {
    return memset(checked(memory_aligned((uint64_t)count, size)), 0, (size_t)count * size);
}

static stripe_spec spec_of(const subject *played, const kernel_table *kernel, rig_grid grid) {
    return (stripe_spec){.grid_rows = grid.rows,
                         .rows = grid.rows,
                         .cols = grid.cols,
                         .rule = &played->rule,
                         .wrap = grid.wraps,
                         .is_dense = true,
                         .width = WIDEST_TILES,
                         .slots = SLOTS,
                         .threads = 1,
                         .kernel = kernel,
                         .max_depth = MAX_DEPTH};
}

static rig make_in_layout(const subject *played, const kernel_table *kernel, rig_grid grid, tile_layout layout) {
    const stripe_spec spec = spec_of(played, kernel, grid);
    rig self = {played, kernel, grid, layout, .stack_tiles = (int)layout.band_tiles, .cols = 64 * layout.shape.words};
    self.worker = checked(workers_create(&spec, &layout, played->circuit));
    memset(self.worker->storage, 0, worker_memory(&spec, &layout, played->circuit));
    self.batch = &self.worker->batch;
    self.tiles = rig_allocate(rig_stride(&self) * TILE_ROLES * tile_size(layout.shape), sizeof *self.tiles);
    self.sums = rig_allocate(rig_stride(&self) * (played->rule.shown_states - 1), sizeof *self.sums);
    return self;
}

rig rig_make(const subject *played, const kernel_table *kernel, rig_grid grid) {
    const stripe_spec spec = spec_of(played, kernel, grid);
    tile_layout layout = layout_of(&spec);
    layout.band_tiles = grid.is_one_band ? layout.tile_rows : layout.band_tiles;
    REQUIRE(layout.band_tiles <= MAX_BAND_TILES);
    return make_in_layout(played, kernel, grid, layout);
}

rig rig_make_portable(const rig *model) {
    return make_in_layout(model->played, &kernel_portable, model->grid, model->layout);
}

void rig_free(rig *self) {
    workers_free(self->worker, self->layout.threads);
    memory_free(self->tiles);
    memory_free(self->sums);
}

/* Draws a word's 64 cells into the logic's planes. */
static void draw_cells(const subject *played, seeded *random, uint64_t planes[MAX_PLANES]) {
    const gol_ruleset *const rule = &played->rule;
    memset(planes, 0, MAX_PLANES * sizeof *planes);
    uint64_t draws = 0;
    for (int bit = 0; bit < 64; bit++, draws >>= 16) {
        draws = bit % 4 == 0 ? seeded_word(random) : draws;
        const uint64_t state = subject_state(played, (uint16_t)draws);
        for (int plane = 0; plane < rule->planes; plane++) {
            planes[plane] |= (state >> plane & 1) << bit;
        }
    }
    kernel_portable.encode(rule->logic.kind, planes, 1, 1);
}

static void fill_cells(rig *self, int lane, seeded *random) {
    const tile_shape shape = self->layout.shape;
    for (int word = 0; word < shape.words; word++) {
        for (int row = 0; row < self->batch->height; row++) {
            uint64_t planes[MAX_PLANES];
            draw_cells(self->played, random, planes);
            for (int plane = 0; plane < shape.planes; plane++) {
                *lane_word(self->batch, self->kernel->lanes, lane, plane, word, row) = planes[plane];
            }
        }
    }
}

/* Tiles are only moved, so their bits need not be states. */
static void fill_tiles(rig *self, int lane, seeded *random) {
    const tile_shape shape = self->layout.shape;
    uint64_t *const words = rig_tile(self, lane, 0, TILE_WEST);
    for (int64_t i = 0; i < tile_size(shape) * TILE_ROLES * self->stack_tiles; i++) {
        words[i] = seeded_word(random) & bits_before(shape, tile_width(shape), 0);
    }
}

static void describe_lane(rig *self, int lane, seeded *random) {
    const tile_shape shape = self->layout.shape;
    const int lanes = self->kernel->lanes;
    const int most_lost = self->grid.is_ragged ? TILE_ROWS - 1 : 0;
    const int own_cols = tile_width(shape) - (int)seeded_between(random, 0, most_lost);
    lane_bounds *const bounds = &self->bounds[lane];
    bounds->first_col = shape.margin * shape.words;
    bounds->end_col = bounds->first_col + own_cols;
    bounds->end_row = row_of_tile(self->stack_tiles) - (int)seeded_between(random, 0, most_lost);
    bounds->at_dead_edge = !self->grid.wraps && seeded_chance(random, 0.5);
    self->batch->west_keep[lane] = ~((uint64_t)bounds->at_dead_edge << shape.margin);
    for (int word = 0; word < shape.words; word++) {
        self->batch->own[word * lanes + lane] = bits_before(shape, own_cols, word);
    }
    for (int index = 0; index < self->stack_tiles; index++) {
        self->batch->sample_key[index * lanes + lane] = seeded_word(random) | 1;
    }
}

void rig_fill(rig *self, uint64_t seed) {
    uint64_t row_seeds[MAX_LANES] = {0};
    uint64_t ends[MAX_LANES] = {0};
    for (int lane = 0; lane < self->kernel->lanes; lane++) {
        seeded random = {.seed = seed + (uint64_t)lane};
        describe_lane(self, lane, &random);
        fill_cells(self, lane, &random);
        fill_tiles(self, lane, &random);
        row_seeds[lane] = seeded_word(&random);
        ends[lane] = (uint64_t)self->bounds[lane].end_row;
    }
    self->batch->ragged = self->grid.is_ragged;
    self->kernel->key_rows(self->batch, (row_span){BATCH_TOP, row_of_tile(self->stack_tiles)}, row_seeds, ends);
}

void rig_flood(rig *self, int index, int state) {
    uint64_t planes[MAX_PLANES] = {0};
    for (int plane = 0; plane < self->layout.shape.planes; plane++) {
        planes[plane] = state >> plane & 1 ? UINT64_MAX : 0;
    }
    kernel_portable.encode(self->played->rule.logic.kind, planes, 1, 1);
    const int lanes = self->kernel->lanes;
    for (int word = 0; word < self->layout.shape.words; word++) {
        memset(self->batch->own + (ptrdiff_t)word * lanes, UINT8_MAX, (size_t)lanes * sizeof(uint64_t));
        for (int plane = 0; plane < self->layout.shape.planes; plane++) {
            memset(lane_word(self->batch, lanes, 0, plane, word, row_of_tile(index)), (uint8_t)planes[plane],
                   (size_t)lanes * TILE_ROWS * sizeof(uint64_t));
        }
    }
}

void rig_read(const rig *self, int lane, row_span rows, uint8_t *cells) {
    REQUIRE(lane < self->kernel->lanes && rows.first >= 0 && rows.end <= self->batch->height);
    const tile_shape shape = self->layout.shape;
    for (int row = rows.first; row < rows.end; row++, cells += self->cols) {
        for (int word = 0; word < shape.words; word++) {
            uint64_t planes[MAX_PLANES] = {0};
            for (int plane = 0; plane < shape.planes; plane++) {
                planes[plane] = *lane_word(self->batch, self->kernel->lanes, lane, plane, word, row);
            }
            kernel_portable.decode(self->played->rule.logic.kind, planes, 1, 1);
            for (int bit = 0; bit < 64; bit++) {
                uint64_t state = 0;
                for (int plane = 0; plane < shape.planes; plane++) {
                    state |= (planes[plane] >> bit & 1) << plane;
                }
                cells[bit * shape.words + word] = (uint8_t)state;
            }
        }
    }
}
