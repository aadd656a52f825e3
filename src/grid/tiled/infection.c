#include "grid/tiled/infection.h"

#include "base/numbers.h"

/* A sorted landing is 32 bits: its bit in a word, then the word column, then the word's place in that. */
enum { BIT_BITS = 6, WORD_BITS = 5, STEP_MASK = (1 << STEP_BITS) - 1, ROW_MASK = (1 << ROW_BITS) - 1 };

/* Adds to ends[step + 1] the list's landings of each step. */
static void count_list(const landing_list *list, uint32_t *ends) {
    uint32_t first = list->vacant;
    for (const landing_block *block = list->blocks; block != NULL; block = block->next, first = 0) {
        for (size_t line = 0; block->next != NULL && line < sizeof *block; line += CACHE_LINE) {
            __builtin_prefetch((const char *)block->next + line);
        }
        for (uint32_t i = first; i < BLOCK_LANDINGS; i++) {
            ends[(block->landings[i] & STEP_MASK) + 1]++;
        }
    }
}

/* Puts each of the list's landings at ends[step], which moves on. */
static void place_list(const landing_list *list, const tile_worker *worker, const tiled *self, int lane,
                       uint32_t *ends) {
    const tile_stack *const stack = worker->stack[lane];
    const int64_t top = stack->band * self->layout.band_tiles * TILE_ROWS - MAX_DEPTH - stack_origin(stack);
    const int64_t lanes = self->base.spec.kernel->lanes;
    const int64_t words = self->layout.shape.words;
    const int64_t last_row = worker->batch.height - 1;
    const reciprocal by_words = reciprocal_of(words);
    uint32_t *const sorted = worker->landings.sorted;
    uint32_t first = list->vacant;
    for (const landing_block *block = list->blocks; block != NULL; block = block->next, first = 0) {
        for (uint32_t i = first; i < BLOCK_LANDINGS; i++) {
            const uint32_t listed = block->landings[i];
            /* A landing far above a short stack goes to the batch's last row, where it can reach none of its cells. */
            const int64_t own_row = top + (listed >> STEP_BITS & ROW_MASK);
            const int64_t row = (int64_t)size_min((uint64_t)own_row, (uint64_t)last_row);
            const int64_t col = listed >> (STEP_BITS + ROW_BITS);
            const int64_t bit = divide_by(col, by_words);
            sorted[ends[listed & STEP_MASK]++] =
                (uint32_t)(((row * lanes + lane) << WORD_BITS | (col - bit * words)) << BIT_BITS | bit);
        }
    }
}

/* A counting sort. */
void infection_prepare(tile_worker *worker, const tiled *self) {
    batch_landings *const own = &worker->landings;
    uint32_t starts[MAX_DEPTH + 1] = {0};
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        for (int thread = 0; thread < self->layout.threads; thread++) {
            count_list(landings_of(&self->landings, &self->layout, thread, worker->stack[lane]), starts);
        }
    }
    uint64_t count = 0;
    for (int step = 0; step <= MAX_DEPTH; step++) {
        count += starts[step];
        own->starts[step] = starts[step] = (uint32_t)count;
    }
    if (count > own->capacity) {
        memory_free(own->sorted);
        own->sorted = count <= UINT32_MAX ? memory_resize(NULL, count + count / 4, sizeof *own->sorted) : NULL;
        own->capacity = own->sorted != NULL ? size_min(count + count / 4, UINT32_MAX) : 0;
    }
    if (count > own->capacity) {
        *own = (batch_landings){0};
        worker->out_of_memory = true;
        return;
    }
    for (int lane = 0; lane < worker->busy_lanes; lane++) {
        for (int thread = 0; thread < self->layout.threads; thread++) {
            place_list(landings_of(&self->landings, &self->layout, thread, worker->stack[lane]), worker, self, lane,
                       starts);
        }
    }
}

void infection_apply(const tile_worker *worker, const tiled *self, int step) {
    const tile_batch *const batch = &worker->batch;
    const ptrdiff_t plane_stride = (ptrdiff_t)batch->height * self->base.spec.kernel->lanes;
    const int planes = batch->shape.planes;
    const unsigned infected = self->base.infected_planes;
    const uint32_t *const end = worker->landings.sorted + worker->landings.starts[step + 1];
    for (const uint32_t *at = worker->landings.sorted + worker->landings.starts[step]; at < end; at++) {
        uint64_t *const word = batch->column[*at >> BIT_BITS & low_bits(WORD_BITS)] + (*at >> (BIT_BITS + WORD_BITS));
        const uint64_t cell = UINT64_C(1) << (*at & low_bits(BIT_BITS));
#pragma GCC unroll 8
        for (int plane = 0; plane < MAX_PLANES; plane++) {
            if (plane < planes) {
                word[plane * plane_stride] =
                    (word[plane * plane_stride] & ~cell) | (cell & -(uint64_t)(infected >> plane & 1));
            }
        }
    }
}
