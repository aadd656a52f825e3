#include "grid/tiled/landings.h"

#include "base/numbers.h"

#include <string.h>

/* Lists are read all over, so once they are large their slabs are huge pages. */
enum { SMALL_SLAB = 64 << 10, SMALL_SLABS = HUGE_PAGE / SMALL_SLAB, WORTH_THREADS = 4096 /* stacks, times threads */ };

_Static_assert(sizeof(landing_block) == BLOCK_SIZE && MAX_TILE_WORDS <= 1 << WORD_BITS, "the landings fit");

/* Its blocks follow it. */
typedef struct landing_slab {
    struct landing_slab *next;
    int number;
} landing_slab;

static size_t slab_size(int number) { return number < SMALL_SLABS ? SMALL_SLAB : HUGE_PAGE; }

static int slab_blocks(const landing_slab *slab) { return (int)(slab_size(slab->number) / BLOCK_SIZE) - 2; }

static int64_t list_count(const tile_layout *layout) { return layout->bands * layout->tile_cols; }

uint64_t landings_memory(const tile_layout *layout, uint64_t landings) {
    const uint64_t threads = (uint64_t)layout->threads;
    const uint64_t lists = threads * (uint64_t)list_count(layout) * MAX_DEPTH;
    /* Twice the landings leaves room for those that are listed more than once. */
    const uint64_t listed = size_multiply(landings, 2);
    const uint64_t blocks = size_add(listed / BLOCK_LANDINGS, size_min(lists, listed));
    const uint64_t bytes = size_multiply(size_add(blocks, blocks / 100), BLOCK_SIZE);
    return size_add(size_add(bytes, lists * (sizeof(uint32_t *) + 1)),
                    threads * (bytes < HUGE_PAGE ? SMALL_SLAB : HUGE_PAGE));
}

bool landings_create(landing_lists *landings, const stripe_spec *spec, const tile_layout *layout) {
    const int64_t band_rows = layout->band_tiles * TILE_ROWS;
    landings->map = (landing_map){layout->shape,
                                  spec->first_row,
                                  layout->rows,
                                  layout->cols,
                                  band_rows,
                                  layout->tile_cols,
                                  spec->max_depth,
                                  reciprocal_of(band_rows),
                                  reciprocal_of(tile_width(layout->shape)),
                                  reciprocal_of(layout->shape.words)};
    landings->of_thread = memory_aligned((uint64_t)layout->threads, sizeof *landings->of_thread);
    bool ok = landings->of_thread != NULL && list_count(layout) <= INT32_MAX;
    for (int thread = 0; landings->of_thread != NULL && thread < layout->threads; thread++) {
        own_landings *const own = &landings->of_thread[thread];
        *own = (own_landings){.lists = memory_zeroed((uint64_t)list_count(layout) * MAX_DEPTH, sizeof *own->lists),
                              .tiles = memory_zeroed((uint64_t)list_count(layout), sizeof *own->tiles)};
        ok = ok && own->lists != NULL && own->tiles != NULL;
    }
    return ok;
}

void landings_free(landing_lists *landings, const tile_layout *layout) {
    for (int thread = 0; landings->of_thread != NULL && thread < layout->threads; thread++) {
        own_landings *const own = &landings->of_thread[thread];
        while (own->slabs != NULL) {
            landing_slab *const slab = own->slabs;
            own->slabs = slab->next;
            if (slab->number < SMALL_SLABS) {
                memory_free(slab);
            } else {
                memory_unmap(slab, HUGE_PAGE);
            }
        }
        memory_free(own->lists);
        memory_free(own->tiles);
    }
    memory_free(landings->of_thread);
}

/* Puts a block before the `older` ones. Post: the end of its landings, or NULL if memory is short. */
__attribute__((noinline)) static uint32_t *add_block(own_landings *own, uint32_t *older) {
    if (own->slab == NULL || own->used == slab_blocks(own->slab)) {
        landing_slab **const next = own->slab == NULL ? &own->slabs : &own->slab->next;
        if (*next == NULL) {
            const int number = own->slab == NULL ? 0 : own->slab->number + 1;
            *next = number < SMALL_SLABS ? memory_aligned(1, SMALL_SLAB) : memory_map(HUGE_PAGE);
            if (*next == NULL) {
                return NULL;
            }
            **next = (landing_slab){NULL, number};
        }
        own->slab = *next;
        own->used = 0;
    }
    char *const room = (char *)(own->slab + 1);
    char *const start = room + -(uintptr_t)room % BLOCK_SIZE + (ptrdiff_t)own->used++ * BLOCK_SIZE;
    /* A store that waited for memory would hold up all later ones. */
    for (int line = 0; own->used < slab_blocks(own->slab) && line < BLOCK_SIZE; line += CACHE_LINE) {
        memory_claim(start + BLOCK_SIZE + line);
    }
    landing_block *const block = (void *)start;
    block->older = older;
    return block->landings + BLOCK_LANDINGS;
}

/* A landing, counted from the corner of the stripe. `reach` is how far it can be felt in the generations
 * that are left of the pass. */
typedef struct local_landing {
    int64_t row, col, step, reach;
} local_landing;

static inline bool append(own_landings *own, uint32_t **head, uint32_t listed) {
    uint32_t *at = *head;
    if ((uintptr_t)at % BLOCK_SIZE <= offsetof(landing_block, landings)) {
        at = add_block(own, at);
        if (at == NULL) {
            return false;
        }
    }
    *head = at - 1;
    at[-1] = listed;
    return true;
}

/* Bit t + 1 for each tile t that a landing in that row of a band can change; the first and the last may be no tiles. */
static inline unsigned tiles_reached(int64_t row, int64_t reach) {
    return 1U << (uint64_t)(row - reach + TILE_ROWS) / TILE_ROWS |
           1U << (uint64_t)(row + reach + TILE_ROWS) / TILE_ROWS;
}

/* Pre: the cell, counted from the stripe's corner, is no further than its reach outside the stripe. */
static bool list_cell(own_landings *own, const tile_layout *layout, local_landing cell) {
    /* Clamped to the stripe, these fit 32 bits, whose division is the faster. */
    const int32_t band_rows = (int32_t)layout->band_tiles * TILE_ROWS;
    const int32_t width = tile_width(layout->shape);
    const int32_t first_band = (int32_t)max64(cell.row - cell.reach, 0) / band_rows;
    const int32_t last_band = (int32_t)min64(cell.row + cell.reach, layout->rows - 1) / band_rows;
    const int32_t last_tile_col = (int32_t)min64(cell.col + cell.reach, layout->cols - 1) / width;
    for (int64_t tile_col = (int32_t)max64(cell.col - cell.reach, 0) / width; tile_col <= last_tile_col; tile_col++) {
        column_place place;
        const bool holds_it = layout_place(layout, tile_col, cell.col, &place);
        for (int64_t band = first_band; band <= last_band && holds_it; band++) {
            const int64_t list = band * layout->tile_cols + tile_col;
            const int64_t row = cell.row - band * band_rows;
            own->tiles[list] |= (uint16_t)tiles_reached(row, cell.reach);
            if (!append(own, &own->lists[cell.step * list_count(layout) + list],
                        (uint32_t)((row + MAX_DEPTH) << ROW_SHIFT | place.word << BIT_BITS | place.bit))) {
                return false;
            }
        }
    }
    return true;
}

/* Post: the lowest of `place` and, on a torus, its images one `period` apart, that is not below -reach. */
static int64_t first_image(int64_t place, int64_t period, bool wrap, int64_t reach) {
    const bool is_lowest = !wrap || (place >= -reach && place < period - reach);
    return is_lowest ? place : modulo(place + reach, period) - reach;
}

/* Lists a landing that may be anywhere. Its row counts from the stripe's first. */
__attribute__((noinline)) static bool list_images(own_landings *own, const stripe_spec *spec, const tile_layout *layout,
                                                  local_landing cell) {
    const int64_t reach = cell.reach;
    const int64_t row_period = spec->wrap ? spec->grid_rows : INT32_MAX + (int64_t)MAX_DEPTH;
    const int64_t col_period = spec->wrap ? spec->cols : INT32_MAX + (int64_t)MAX_DEPTH;
    int64_t row = first_image(cell.row, row_period, spec->wrap, reach);
    for (; row >= -reach && row < layout->rows + reach; row += row_period) {
        for (int64_t col = first_image(cell.col, col_period, spec->wrap, reach); col < layout->cols + reach;
             col += col_period) {
            if (!list_cell(own, layout, (local_landing){row, col, cell.step, reach})) {
                return false;
            }
        }
    }
    return true;
}

/* Most landings are well inside the stripe and their tile column, so they go to one list, or to two bands. */
bool landings_add(landing_lists *landings, const stripe_spec *spec, const tile_layout *layout, int thread, int step,
                  const uint64_t *cells, int count) {
    own_landings *const own = &landings->of_thread[thread];
    uint32_t **const lists = own->lists + step * list_count(layout);
    uint16_t *const tiles = own->tiles;
    const int64_t reach = spec->max_depth - 1 - step;
    const unsigned whole_band = (unsigned)low_bits(layout->band_tiles) << 1;
    const uint64_t to_band_below =
        ((uint64_t)layout->tile_cols << STACK_SHIFT) - ((uint64_t)landings->map.band_rows << ROW_SHIFT) - REACHES_BELOW;
    uint64_t addresses[2 * LANDINGS_AT_ONCE + 1];
    spec->kernel->address(&landings->map, step, cells, count, addresses);
    bool ok = true;
    for (int i = 0, end = count; i < end; i++) {
        const uint64_t address = addresses[i];
        if ((address & NEAR_A_BORDER) != 0) {
            const virus_place place = place_at(cells[i], 0);
            ok = list_images(own, spec, layout, (local_landing){place.row - spec->first_row, place.col, step, reach}) &&
                 ok;
            continue;
        }
        /* One that reaches the next band queues up again, without a branch that no CPU could predict. */
        addresses[end] = address + to_band_below;
        end += (address & REACHES_BELOW) != 0;
        const uint64_t list = address >> STACK_SHIFT;
        const uint32_t listed = (uint32_t)(address & low_bits(LISTED_BITS));
        if ((tiles[list] & whole_band) != whole_band) {
            tiles[list] |= (uint16_t)tiles_reached((int64_t)(listed >> ROW_SHIFT) - MAX_DEPTH, reach);
        }
        ok = append(own, &lists[list], listed) && ok;
    }
    return ok;
}

static int threads_for(const tile_layout *layout) {
    return list_count(layout) * layout->threads >= WORTH_THREADS ? layout->threads : 1;
}

void landings_wake(landing_lists *landings, const tile_layout *layout, tile_set *now, tile_set *next) {
    for (int thread = 0; landings->of_thread != NULL && thread < layout->threads; thread++) {
        landings->has_any = landings->has_any || landings->of_thread[thread].slab != NULL;
    }
    if (landings->of_thread == NULL || !landings->has_any) {
        return;
    }
#pragma omp parallel for schedule(static) num_threads(threads_for(layout))
    for (int64_t list = 0; list < list_count(layout); list++) {
        uint32_t tiles = 0;
        for (int thread = 0; thread < layout->threads; thread++) {
            tiles |= landings->of_thread[thread].slab != NULL ? landings->of_thread[thread].tiles[list] : 0;
        }
        const uint16_t in_band = (uint16_t)(tiles >> 1 & low_bits(layout->band_tiles));
        now->masks[list] |= in_band;
        next->masks[list] |= in_band;
    }
}

void landings_clear(landing_lists *landings, const tile_layout *layout) {
    if (!landings->has_any) {
        return;
    }
#pragma omp parallel for schedule(static) num_threads(threads_for(layout))
    for (int thread = 0; thread < layout->threads; thread++) {
        own_landings *const own = &landings->of_thread[thread];
        if (own->slab == NULL) {
            continue;
        }
        memset(own->lists, 0, (size_t)list_count(layout) * MAX_DEPTH * sizeof *own->lists);
        memset(own->tiles, 0, (size_t)list_count(layout) * sizeof *own->tiles);
        own->slab = NULL;
    }
    landings->has_any = false;
}
