/* Rows into and out of tiles, and soups made in place. */
#include "base/contract.h"
#include "base/numbers.h"
#include "grid/tiled/tiles.h"

#include <omp.h>
#include <string.h>

/* The part of a block of rows that one tile holds. */
typedef struct tile_window {
    int64_t tile_col, index;
    int64_t top;        /* the grid's row that is the tile's first */
    int first, end;     /* rows of the tile */
    int64_t first_word; /* of a plain row */
    int words, shift;
} tile_window;

static tile_window window_of(const tiled *self, int64_t tile_row, int64_t tile_col, int64_t first, int64_t count) {
    const tile_layout *const layout = &self->layout;
    const int64_t top = self->base.spec.first_row + tile_row * TILE_ROWS;
    const int64_t col = tile_col * tile_width(layout->shape);
    const int64_t end_col = min64(col + tile_width(layout->shape), layout->cols);
    return (tile_window){
        .tile_col = tile_col,
        .index = tile_index(layout, tile_row, tile_col),
        .top = top,
        .first = (int)max64(first - top, 0),
        .end = (int)min64(first + count - top, TILE_ROWS),
        .first_word = col / 64,
        .words = (int)(gol_row_words(end_col) - col / 64),
        .shift = (int)(col % 64),
    };
}

static int64_t tile_row_of(const tiled *self, int64_t row) { return (row - self->base.spec.first_row) / TILE_ROWS; }

static void clear_plain(plain_tile *plain, tile_shape shape, int from_word) {
    for (int plane = 0; plane < shape.planes; plane++) {
        memset(plain->word[plane] + from_word, 0, (size_t)(shape.words + 1 - from_word) * sizeof plain->word[0][0]);
    }
}

/* Keeps the window's cells of `tile`, and takes the other rows from `old`. Post: whether any cell is not dead. */
static bool merge_rows(const tiled *self, const tile_window *window, const uint64_t *old, uint64_t *tile) {
    const tile_shape shape = self->layout.shape;
    uint64_t any = 0;
    for (int word = 0; word < shape.words; word++) {
        const uint64_t own = layout_own_bits(&self->layout, window->tile_col, word);
        for (int plane = 0; plane < shape.planes; plane++) {
            const int64_t column = ((int64_t)plane * shape.words + word) * TILE_ROWS;
            if (window->end - window->first < TILE_ROWS) {
                memcpy(tile + column, old + column, (size_t)window->first * sizeof *tile);
                memcpy(tile + column + window->end, old + column + window->end,
                       (size_t)(TILE_ROWS - window->end) * sizeof *tile);
            }
            for (int row = 0; row < TILE_ROWS; row++) {
                tile[column + row] &= own;
                any |= tile[column + row];
            }
        }
    }
    return any != 0;
}

/* Pre: `plain` holds the window's words. Post: the slot has them; false if memory is short. */
static bool put_window(tiled *self, int thread, slot_id slot, const tile_window *window, plain_tile *plain) {
    const kernel_table *const kernel = self->base.spec.kernel;
    const tile_shape shape = self->layout.shape;
    uint64_t *tile = pool_take(self->pool, thread);
    if (tile == NULL) {
        return false;
    }
    plain->shift = window->shift;
    clear_plain(plain, shape, window->words);
    kernel->interleave(shape, plain, tile);
    kernel->encode(self->base.spec.rule->logic.kind, tile, (int64_t)shape.words * TILE_ROWS,
                   (int64_t)shape.words * TILE_ROWS);
    const uint64_t *const old = self->table[slot][window->index];
    if (!merge_rows(self, window, old != NULL ? old : self->dead_tile, tile)) {
        pool_give(self->pool, thread, tile);
        tile = NULL;
    }
    tiled_replace(self, thread, slot, window->index, tile);
    return true;
}

static bool is_dead(const gol_rows *rows, const tile_window *window) {
    uint64_t any = 0;
    for (int row = window->first; row < window->end && any == 0; row++) {
        for (int plane = 0; plane < rows->planes; plane++) {
            const uint64_t *const words = gol_rows_plane(rows, window->top + row - rows->first, plane);
            for (int word = 0; word < window->words; word++) {
                any |= words[window->first_word + word];
            }
        }
    }
    return any == 0;
}

static bool write_window(tiled *self, int thread, slot_id slot, const gol_rows *rows, const tile_window *window) {
    if (self->table[slot][window->index] == NULL && is_dead(rows, window)) {
        return true;
    }
    plain_tile plain;
    if (window->end - window->first < TILE_ROWS) {
        clear_plain(&plain, self->layout.shape, 0);
    }
    for (int row = window->first; row < window->end; row++) {
        for (int plane = 0; plane < rows->planes; plane++) {
            const uint64_t *const words = gol_rows_plane(rows, window->top + row - rows->first, plane);
            for (int word = 0; word < window->words; word++) {
                plain.word[plane][word][row] = words[window->first_word + word];
            }
        }
    }
    return put_window(self, thread, slot, window, &plain);
}

bool tiled_write(stripe *base, int thread, slot_id slot, const gol_rows *rows) {
    tiled *const self = (tiled *)base;
    INVARIANT(tiled_is_valid(self));
    if (self->memory.depth != 0) { /* threads that write at once must only read it */
        self->memory.depth = 0;
    }
    const int64_t last = tile_row_of(self, rows->first + rows->count - 1);
    for (int64_t tile_row = tile_row_of(self, rows->first); tile_row <= last; tile_row++) {
        for (int64_t tile_col = 0; tile_col < self->layout.tile_cols; tile_col++) {
            const tile_window window = window_of(self, tile_row, tile_col, rows->first, rows->count);
            if (!write_window(self, thread, slot, rows, &window)) {
                return false;
            }
        }
    }
    return true;
}

/* ORs, since two tile columns can share a plain word. */
static void read_window(const tiled *self, const uint64_t *tile, const tile_window *window, const gol_rows *rows) {
    const kernel_table *const kernel = self->base.spec.kernel;
    plain_tile plain;
    plain.shift = window->shift;
    kernel->deinterleave(self->layout.shape, tile, &plain);
    kernel->decode(self->base.spec.rule->logic.kind, (uint64_t *)&plain, sizeof plain.word[0] / sizeof(uint64_t),
                   (int64_t)window->words * TILE_ROWS);
    for (int row = window->first; row < window->end; row++) {
        for (int plane = 0; plane < rows->planes; plane++) {
            uint64_t *const words = gol_rows_plane(rows, window->top + row - rows->first, plane) + window->first_word;
            for (int word = 0; word < window->words; word++) {
                words[word] |= plain.word[plane][word][row];
            }
        }
    }
}

bool tiled_read(const stripe *base, slot_id slot, const gol_rows *rows) {
    const tiled *const self = (const tiled *)base;
    const int64_t last = tile_row_of(self, rows->first + rows->count - 1);
    bool found = false;
    for (int64_t tile_row = tile_row_of(self, rows->first); tile_row <= last; tile_row++) {
        for (int64_t tile_col = 0; tile_col < self->layout.tile_cols; tile_col++) {
            const uint64_t *const tile = self->table[slot][tile_index(&self->layout, tile_row, tile_col)];
            if (tile == NULL) {
                continue;
            }
            if (!found) {
                memset(rows->words, 0, (size_t)(rows->count * rows->planes * gol_row_words(rows->cols)) * sizeof *tile);
                found = true;
            }
            const tile_window window = window_of(self, tile_row, tile_col, rows->first, rows->count);
            read_window(self, tile, &window, rows);
        }
    }
    return found;
}

bool tiled_sow(stripe *base, soup_recipe recipe) {
    tiled *const self = (tiled *)base;
    INVARIANT(tiled_is_valid(self));
    const tile_layout *const layout = &self->layout;
    self->memory.depth = 0;
    bool ok = true;
    /* The same order and shares as a dense pass, so each thread first touches the tiles that it will compute. */
#pragma omp parallel for schedule(static) num_threads(layout->threads) reduction(&& : ok)
    for (int64_t index = 0; index < tile_count(layout); index++) {
        const tile_window window =
            window_of(self, index / layout->tile_cols, index % layout->tile_cols, base->spec.first_row, layout->rows);
        plain_tile plain;
        base->spec.kernel->sow(recipe, layout->shape.planes, window.top, window.first_word, window.words, &plain);
        ok = ok && put_window(self, omp_get_thread_num(), SLOT_LIVE, &window, &plain);
    }
    return ok;
}
