/* Rectangles of cells into and out of tiles, and soups made in place. */
#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/geometry/window.h"
#include "grid/tiled/calls.h"

#include <string.h>

/* Slots that come from a file or another rank share their tiles again. Post: an earlier slot's equal, or `tile`. */
static uint64_t *equal_tile(const tiled *self, const tile_entry *entry, slot_id slot, uint64_t *tile) {
    for (slot_id other = SLOT_LIVE; other < slot; other++) {
        if (entry->of_slot[other] != NULL &&
            memcmp(entry->of_slot[other], tile, (size_t)tile_size(self->layout.shape) * sizeof *tile) == 0) {
            return entry->of_slot[other];
        }
    }
    return tile;
}

/* Post: NULL if memory is short. A fresh tile is far away, so it starts towards the cache before its cells are ready.
 */
static uint64_t *take_tile(tiled *self, int thread, const tile_entry *entry) {
    uint64_t *const tile = entry != NULL ? pool_take(self->pool, thread) : NULL;
    for (int64_t at = 0; tile != NULL && at < tile_size(self->layout.shape); at += CACHE_LINE / 8) {
        memory_claim(tile + at);
    }
    return tile;
}

/* Pre: `plain` holds the window's words, and `tile` is from take_tile.
 * Post: the slot has them; false if memory is short. */
static bool put_window(tiled *self, int thread, slot_id slot, tile_entry *entry, const tile_window *window,
                       plain_tile *plain, uint64_t *tile) {
    if (tile == NULL) {
        return false;
    }
    const uint64_t *const old = entry->of_slot[slot] != NULL ? entry->of_slot[slot] : self->dead_tile;
    uint64_t *const kept = window_make_tile(window, plain, old, tile) ? equal_tile(self, entry, slot, tile) : NULL;
    if (kept != tile) {
        pool_give(self->pool, thread, tile);
    }
    tiled_replace(self, thread, slot, entry, kept);
    return true;
}

static bool write_window(tiled *self, int thread, slot_id slot, const uint64_t *words, const tile_window *window) {
    const bool has_cells = !window_is_dead(window, words);
    tile_entry *const entry = tiled_entry_at(self, window->tile_row, window->tile_col, has_cells);
    if (!has_cells && entry->of_slot[slot] == NULL) {
        return true;
    }
    uint64_t *const tile = take_tile(self, thread, entry);
    plain_tile plain;
    window_copy(window, words, &plain);
    return put_window(self, thread, slot, entry, window, &plain, tile);
}

bool tiled_write(stripe *base, int thread, slot_id slot, gol_region where, const uint64_t *words) {
    tiled *const self = (tiled *)base;
    INVARIANT(tiled_is_valid(self));
    if (self->memory.depth != 0) { /* threads that write at once must only read it */
        self->memory.depth = 0;
    }
    const tile_range range = tiles_touched(&base->spec, self->layout.shape, where);
    for (int64_t tile_row = range.tile_row; tile_row < range.tile_row + range.tile_rows; tile_row++) {
        for (int64_t tile_col = range.tile_col; tile_col < range.tile_col + range.tile_cols; tile_col++) {
            const tile_window window = window_of(&base->spec, self->layout.shape, where, tile_row, tile_col);
            if (!write_window(self, thread, slot, words, &window)) {
                return false;
            }
        }
    }
    return true;
}

bool tiled_read(const stripe *base, slot_id slot, gol_region where, uint64_t *words) {
    const tiled *const self = (const tiled *)base;
    const tile_range range = tiles_touched(&base->spec, self->layout.shape, where);
    bool found = false;
    for (int64_t tile_row = range.tile_row; tile_row < range.tile_row + range.tile_rows; tile_row++) {
        const int64_t band = tile_row / self->layout.band_tiles;
        for (int64_t tile_col = range.tile_col; tile_col < range.tile_col + range.tile_cols; tile_col++) {
            const uint64_t *const tile = sector_at(&self->sectors, band, tile_col)
                                             ->tiles[tile_row - band * self->layout.band_tiles]
                                             .of_slot[slot];
            if (tile == NULL) {
                continue;
            }
            if (!found) {
                memset(words, 0, (size_t)region_words(where, self->layout.shape.planes) * sizeof *words);
                found = true;
            }
            const tile_window window = window_of(&base->spec, self->layout.shape, where, tile_row, tile_col);
            window_read(&window, tile, words);
        }
    }
    return found;
}

/* A thin soup must not get a sector for each place. */
static bool is_barren(const plain_tile *plain, int planes, int words) {
    for (int plane = 0; plane < planes; plane++) {
        if (!memory_is_zero(plain->word[plane], (size_t)words * sizeof plain->word[0][0])) {
            return false;
        }
    }
    return true;
}

static bool sow_share(tiled *self, soup_recipe recipe, gol_region where, tile_range range, int thread, int threads) {
    const stripe_spec *const spec = &self->base.spec;
    const int64_t tiles = range.tile_rows * range.tile_cols;
    const int64_t share = divide_up(tiles, threads);
    bool ok = true;
    for (int64_t i = thread * share; i < min64((thread + 1) * share, tiles) && ok; i++) {
        const tile_window window = window_of(spec, self->layout.shape, where, range.tile_row + i / range.tile_cols,
                                             range.tile_col + i % range.tile_cols);
        plain_tile plain;
        window_sow(&window, recipe, &plain);
        if (!is_barren(&plain, spec->rule->planes, window.to_word)) {
            tile_entry *const entry = tiled_entry_at(self, window.tile_row, window.tile_col, true);
            ok = put_window(self, thread, SLOT_LIVE, entry, &window, &plain, take_tile(self, thread, entry));
        }
    }
    return ok;
}

bool tiled_sow(stripe *base, soup_recipe recipe, gol_region where) {
    tiled *const self = (tiled *)base;
    INVARIANT(tiled_is_valid(self));
    self->memory.depth = 0;
    for (int64_t i = 0; i < self->sectors.count; i++) {
        for (int tile = 0; tile < self->layout.band_tiles; tile++) {
            tiled_replace(self, 0, SLOT_LIVE, &self->sectors.all[i]->tiles[tile], NULL);
        }
    }
    const gol_region own = stripe_clip(&base->spec, where);
    if (own.rows == 0 || recipe.threshold == 0) {
        return true;
    }
    const tile_range range = tiles_touched(&base->spec, self->layout.shape, own);
    if (tiled_threads_for(self, min64(range.tile_rows * range.tile_cols, INT32_MAX), MAX_DEPTH) == 1) {
        return sow_share(self, recipe, where, range, 0, 1);
    }
    bool ok = true;
    /* The same order and shares as a dense pass, so each thread first touches the tiles that it will compute. */
#pragma omp parallel num_threads(self->layout.threads) reduction(&& : ok)
    ok = sow_share(self, recipe, where, range, omp_get_thread_num(), omp_get_num_threads());
    return ok;
}
