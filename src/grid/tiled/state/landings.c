#include "grid/tiled/state/landings.h"

#include "base/numbers.h"

#include <string.h>

/* Lists are read all over, so once they are large their slabs are huge pages. */
enum { SMALL_SLAB = 64 << 10, SMALL_SLABS = HUGE_PAGE / SMALL_SLAB };
enum { FIRST_NUMBERS = 64, WORTH_THREADS = 4096 /* lists, times threads */ };

_Static_assert(sizeof(landing_block) == BLOCK_SIZE && MAX_TILE_WORDS <= 1 << WORD_BITS, "the landings fit");

/* Its blocks follow it. */
typedef struct landing_slab {
    struct landing_slab *next;
    int number;
} landing_slab;

static size_t slab_size(int number) { return number < SMALL_SLABS ? SMALL_SLAB : HUGE_PAGE; }

static int slab_blocks(const landing_slab *slab) { return (int)(slab_size(slab->number) / BLOCK_SIZE) - 2; }

/* Numbers for all places cost time and memory in every pass, which must follow the landings and not the grid. */
static bool is_sparse(const stripe_spec *spec, const tile_layout *layout) {
    const double places = (double)layout->bands * (double)layout->tile_cols;
    const double landings = (double)spec->viruses * spec->max_depth * (double)spec->rows / (double)spec->grid_rows;
    return places > INT32_MAX || (places > FIRST_NUMBERS && places > landings);
}

uint64_t landings_memory(const stripe_spec *spec, const tile_layout *layout, uint64_t landings) {
    /* Twice the landings leaves room for those that are listed more than once. */
    const uint64_t listed = size_multiply(landings, 2);
    const uint64_t threads = is_sparse(spec, layout) ? 1 : (uint64_t)layout->threads;
    const uint64_t numbers = is_sparse(spec, layout) ? size_add(size_multiply(listed, 3), FIRST_NUMBERS)
                                                     : (uint64_t)(layout->bands * layout->tile_cols);
    const uint64_t lists = size_multiply(threads * MAX_DEPTH, numbers);
    const uint64_t blocks = size_add(listed / BLOCK_LANDINGS, size_min(lists, listed));
    const uint64_t bytes = size_multiply(size_add(blocks, blocks / 100), BLOCK_SIZE);
    return size_add(size_add(bytes, size_multiply(lists, sizeof(uint32_t *) + 1)),
                    threads * (bytes < HUGE_PAGE ? SMALL_SLAB : HUGE_PAGE));
}

/* Gives the shared lists twice as many numbers, or their first. Post: false, and no change, if memory is short. */
static bool add_numbers(landing_lists *landings) {
    own_landings *const own = landings->of_thread;
    const int64_t numbers = max64(2 * landings->numbers, FIRST_NUMBERS);
    uint32_t **const lists = numbers <= INT32_MAX ? memory_zeroed((uint64_t)numbers * MAX_DEPTH, sizeof *lists) : NULL;
    uint16_t *const tiles = lists != NULL ? memory_resize(own->tiles, (uint64_t)numbers, sizeof *tiles) : NULL;
    own->tiles = tiles != NULL ? tiles : own->tiles;
    sector **const sectors =
        tiles != NULL ? memory_resize(landings->sectors, (uint64_t)numbers, sizeof(sector *)) : NULL;
    if (sectors == NULL) {
        memory_free(lists);
        return false;
    }
    for (int step = 0; step < MAX_DEPTH && own->lists != NULL; step++) {
        memcpy(lists + step * numbers, own->lists + step * landings->numbers,
               (size_t)landings->numbers * sizeof *lists);
    }
    memory_free(own->lists);
    own->lists = lists;
    landings->sectors = sectors;
    landings->numbers = numbers;
    return true;
}

bool landings_create(landing_lists *landings) {
    const stripe_spec *const spec = landings->spec;
    const tile_layout *const layout = landings->activity->layout;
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
    landings->is_sparse = is_sparse(spec, layout);
    const int threads = landings->is_sparse ? 1 : layout->threads;
    landings->of_thread = memory_aligned((uint64_t)threads, sizeof *landings->of_thread);
    if (landings->of_thread == NULL) {
        return false;
    }
    memset(landings->of_thread, 0, (size_t)threads * sizeof *landings->of_thread);
    landings->threads = threads;
    if (landings->is_sparse) {
        return add_numbers(landings);
    }
    landings->numbers = layout->bands * layout->tile_cols;
    bool ok = true;
    for (own_landings *own = landings->of_thread; own < landings->of_thread + threads && ok; own++) {
        own->lists = memory_zeroed((uint64_t)landings->numbers * MAX_DEPTH, sizeof *own->lists);
        own->tiles = memory_zeroed((uint64_t)landings->numbers, sizeof *own->tiles);
        ok = own->lists != NULL && own->tiles != NULL;
    }
    return ok;
}

void landings_free(landing_lists *landings) {
    for (int thread = 0; thread < landings->threads; thread++) {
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
    memory_free(landings->sectors);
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

/* Post: the number of that sector's lists, or -1 if memory is short. */
static int64_t number_of(landing_lists *landings, int64_t band, int64_t tile_col) {
    if (!landings->is_sparse) {
        return band * landings->map.tile_cols + tile_col;
    }
    sector *const of = sector_made_at(landings->activity->sectors, band, tile_col);
    if (of != NULL && of->landing_list == 0 && (landings->numbered < landings->numbers || add_numbers(landings))) {
        landings->of_thread->tiles[landings->numbered] = 0;
        landings->sectors[landings->numbered++] = of;
        of->landing_list = (int32_t)landings->numbered;
    }
    return of != NULL ? of->landing_list - 1 : -1;
}

/* Pre: the cell, counted from the stripe's corner, is no further than its reach outside the stripe. */
static bool list_cell(landing_lists *landings, own_landings *own, local_landing cell) {
    const tile_layout *const layout = landings->activity->layout;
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
            const int64_t list = number_of(landings, band, tile_col);
            if (list < 0) {
                return false;
            }
            const int64_t row = cell.row - band * band_rows;
            own->tiles[list] |= (uint16_t)tiles_reached(row, cell.reach);
            if (!append(own, &own->lists[cell.step * landings->numbers + list],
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

/* Lists a landing that may be anywhere. */
__attribute__((noinline)) static bool list_images(landing_lists *landings, own_landings *own, int step, uint64_t word) {
    const stripe_spec *const spec = landings->spec;
    const int64_t reach = spec->max_depth - 1 - step;
    const local_landing cell = {place_at(word, 0).row - spec->first_row, place_at(word, 0).col, step, reach};
    const int64_t row_period = spec->wrap ? spec->grid_rows : INT32_MAX + (int64_t)MAX_DEPTH;
    const int64_t col_period = spec->wrap ? spec->cols : INT32_MAX + (int64_t)MAX_DEPTH;
    int64_t row = first_image(cell.row, row_period, spec->wrap, reach);
    for (; row >= -reach && row < spec->rows + reach; row += row_period) {
        for (int64_t col = first_image(cell.col, col_period, spec->wrap, reach); col < spec->cols + reach;
             col += col_period) {
            if (!list_cell(landings, own, (local_landing){row, col, cell.step, reach})) {
                return false;
            }
        }
    }
    return true;
}

static bool add_to_shared(landing_lists *landings, int step, const uint64_t *cells, int count) {
    bool ok = true;
    omp_set_lock(landings->lock);
    for (int i = 0; i < count && ok; i++) {
        ok = list_images(landings, landings->of_thread, step, cells[i]);
    }
    omp_unset_lock(landings->lock);
    return ok;
}

/* Most landings are well inside the stripe and their tile column, so they go to one list, or to two bands. */
bool landings_add(landing_lists *landings, int thread, int step, const uint64_t *cells, int count) {
    if (landings->is_sparse) {
        return add_to_shared(landings, step, cells, count);
    }
    const stripe_spec *const spec = landings->spec;
    const tile_layout *const layout = landings->activity->layout;
    own_landings *const own = &landings->of_thread[thread];
    uint32_t **const lists = own->lists + step * landings->numbers;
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
            ok = list_images(landings, own, step, cells[i]) && ok;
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

static int threads_for(const landing_lists *landings) {
    return landings->numbers * landings->threads >= WORTH_THREADS ? landings->threads : 1;
}

/* Post: the first thread's `tiles` have those of all. */
static void join_tiles(landing_lists *landings) {
    enum { AT_ONCE = 256 };
    uint16_t *const joined = landings->of_thread[0].tiles;
#pragma omp parallel for schedule(static) num_threads(threads_for(landings))
    for (int64_t first = 0; first < landings->numbers; first += AT_ONCE) {
        const int64_t end = min64(first + AT_ONCE, landings->numbers);
        for (const own_landings *own = landings->of_thread + 1; own < landings->of_thread + landings->threads; own++) {
            for (int64_t list = first; list < end && own->slab != NULL; list++) {
                joined[list] |= own->tiles[list];
            }
        }
    }
}

static bool wake_tiles(landing_lists *landings) {
    const tile_layout *const layout = landings->activity->layout;
    const uint16_t *const reached = landings->of_thread[0].tiles;
    for (int64_t list = 0; list < (landings->is_sparse ? landings->numbered : landings->numbers); list++) {
        if (reached[list] == 0) {
            continue;
        }
        sector *const of = landings->is_sparse ? landings->sectors[list]
                                               : sector_made_at(landings->activity->sectors, list / layout->tile_cols,
                                                                list % layout->tile_cols);
        if (of == NULL) {
            return false;
        }
        activity_wake(landings->activity, of, reached[list] >> 1 & band_mask(layout, of->band));
    }
    return true;
}

bool landings_wake(landing_lists *landings) {
    landings->has_any = landings->numbered > 0;
    for (int thread = 0; thread < landings->threads; thread++) {
        landings->has_any = landings->has_any || landings->of_thread[thread].slab != NULL;
    }
    if (landings->has_any && landings->threads > 1) {
        join_tiles(landings);
    }
    return !landings->has_any || wake_tiles(landings);
}

unsigned landings_struck(const landing_lists *landings, const sector *of, int first, int end) {
    const tile_shape shape = landings->map.shape;
    unsigned tiles = 0; /* bit 0 is for the rows above the band */
    for (int thread = 0; thread < landings->threads && landings->has_any; thread++) {
        for (int step = first; step < end; step++) {
            for (const uint32_t *at = landings_of(landings, thread, step, of); at != NULL;) {
                const bool is_own = (*at & low_bits(BIT_BITS)) - (unsigned)shape.margin < (unsigned)tile_bits(shape);
                tiles |= (unsigned)is_own << ((*at >> ROW_SHIFT) - MAX_DEPTH + TILE_ROWS) / TILE_ROWS;
                at = at + 1 < block_of(at)->landings + BLOCK_LANDINGS ? at + 1 : block_of(at)->older;
            }
        }
    }
    return tiles >> 1;
}

static void clear_lists(const landing_lists *landings, own_landings *own) {
    const size_t count = (size_t)(landings->is_sparse ? landings->numbered : landings->numbers);
    if (own->slab != NULL || own == landings->of_thread) {
        for (int step = 0; step < MAX_DEPTH; step++) {
            memset(own->lists + step * landings->numbers, 0, count * sizeof *own->lists);
        }
        memset(own->tiles, 0, count * sizeof *own->tiles);
        own->slab = NULL;
    }
}

bool landings_finish(landing_lists *landings) {
    if (!landings->has_any) {
        return true;
    }
    const bool ok = wake_tiles(landings);
    if (landings->threads == 1) {
        clear_lists(landings, landings->of_thread);
    } else {
#pragma omp parallel for schedule(static) num_threads(threads_for(landings))
        for (int thread = 0; thread < landings->threads; thread++) {
            clear_lists(landings, &landings->of_thread[thread]);
        }
    }
    for (; landings->numbered > 0; landings->numbered--) {
        landings->sectors[landings->numbered - 1]->landing_list = 0;
    }
    landings->has_any = false;
    return ok;
}
