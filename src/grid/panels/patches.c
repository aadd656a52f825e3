/* Rectangles of cells into and out of panels, a tile at a time, and soups made in place. */
#include "base/contract.h"
#include "base/numbers.h"
#include "base/region.h"
#include "grid/geometry/window.h"
#include "grid/panels/calls.h"

#include <string.h>

enum { MOST_TILE_WORDS = MAX_PLANES * MAX_TILE_WORDS * TILE_ROWS };

static panel *panel_of(const panelled *self, int64_t tile_row) {
    return &self->panels[panel_at(&self->layout, tile_row * TILE_ROWS)];
}

/* The panel's rows that a window has. Others may be another thread's, or lie beyond the panel. */
static row_span rows_of(const panel *of, const tile_window *window) {
    const int top = (int)(window->tile_row * TILE_ROWS - of->top);
    return (row_span){top + window->first, top + window->end};
}

/* Post: `tile` has the window's rows, and the others are dead. */
static void get_tile(const panelled *self, const panel *of, slot_id slot, const tile_window *window, uint64_t *tile) {
    if (window->end - window->first < TILE_ROWS) {
        memset(tile, 0, (size_t)tile_size(window->shape) * sizeof *tile);
    }
    cells_get_tile(&self->layout, of->of_slot[slot], window->tile_col, rows_of(of, window), tile + window->first,
                   TILE_ROWS);
}

/* Pre: `plain` holds the window's words, and the slot's cells are private. */
static void put_window(const panelled *self, const panel *of, slot_id slot, const tile_window *window,
                       plain_tile *plain) {
    _Alignas(CACHE_LINE) uint64_t old[MOST_TILE_WORDS];
    _Alignas(CACHE_LINE) uint64_t tile[MOST_TILE_WORDS];
    if (!window_fills_tile(window)) {
        get_tile(self, of, slot, window, old);
    }
    (void)window_make_tile(window, plain, old, tile);
    cells_put_tile(&self->layout, of->of_slot[slot], window->tile_col, rows_of(of, window), tile + window->first,
                   TILE_ROWS);
}

bool panels_write(stripe *base, int thread, slot_id slot, gol_region where, const uint64_t *words) {
    (void)thread;
    panelled *const self = (panelled *)base;
    const tile_range range = tiles_touched(&base->spec, self->layout.shape.tile, where);
    for (int64_t tile_row = range.tile_row; tile_row < range.tile_row + range.tile_rows; tile_row++) {
        panel *const of = panel_of(self, tile_row);
        omp_set_lock(&self->lock);
        const bool has_room = panel_make_private(self, of, slot);
        omp_unset_lock(&self->lock);
        if (!has_room) {
            return false;
        }
        for (int64_t tile_col = range.tile_col; tile_col < range.tile_col + range.tile_cols; tile_col++) {
            const tile_window window = window_of(&base->spec, self->layout.shape.tile, where, tile_row, tile_col);
            plain_tile plain;
            window_copy(&window, words, &plain);
            put_window(self, of, slot, &window, &plain);
        }
    }
    return true;
}

bool panels_read(const stripe *base, slot_id slot, gol_region where, uint64_t *words) {
    const panelled *const self = (const panelled *)base;
    const tile_range range = tiles_touched(&base->spec, self->layout.shape.tile, where);
    const int64_t end = min64(range.tile_col + range.tile_cols, self->layout.tile_cols);
    memset(words, 0, (size_t)region_words(where, base->spec.rule->planes) * sizeof *words);
    for (int64_t tile_row = range.tile_row; tile_row < range.tile_row + range.tile_rows; tile_row++) {
        const panel *const of = panel_of(self, tile_row);
        for (int64_t tile_col = range.tile_col; tile_col < end && of->of_slot[slot].words != NULL; tile_col++) {
            const tile_window window = window_of(&base->spec, self->layout.shape.tile, where, tile_row, tile_col);
            _Alignas(CACHE_LINE) uint64_t tile[MOST_TILE_WORDS];
            get_tile(self, of, slot, &window, tile);
            window_read(&window, tile, words);
        }
    }
    return true;
}

/* Each block is a tier, which its reader holds whole. */
bool panels_list(const stripe *base, slot_id slot, gol_region within, patch_list *list) {
    const panelled *const self = (const panelled *)base;
    const stripe_spec *const spec = &base->spec;
    const gol_region own = stripe_clip(spec, within);
    const int64_t left = (own.col - within.col) / 64 * 64;
    const int64_t cols = min64(64 * gol_row_words(own.col + own.cols - within.col), within.cols) - left;
    const int64_t block_rows = block_rows_for(cols, spec->rule->planes, INT32_MAX);
    for (int64_t row = own.row, end = 0; row < own.row + own.rows; row = end) {
        const int64_t in_stripe = row - spec->first_row;
        const panel *const of = &self->panels[panel_at(&self->layout, in_stripe)];
        end = min64(spec->first_row + min64(in_stripe - in_stripe % TILE_ROWS + block_rows, of->top + of->rows),
                    own.row + own.rows);
        if (of->of_slot[slot].words == NULL) {
            continue;
        }
        if (!RESERVE(list->patches, list->capacity, list->count + 1)) {
            return false;
        }
        list->patches[list->count++] = (gol_patch){{row - within.row, left, end - row, cols}, spec->rule->planes, NULL};
    }
    return true;
}

static bool sow_panel(panelled *self, panel *of, soup_recipe recipe, gol_region where) {
    const stripe_spec *const spec = &self->base.spec;
    const gol_region own = region_overlap(where, (gol_region){spec->first_row + of->top, 0, of->rows, spec->cols});
    panel_replace(self, of, SLOT_LIVE, (panel_cells){0});
    if (region_is_empty(own)) {
        return true;
    }
    if (!panel_make_private(self, of, SLOT_LIVE)) {
        return false;
    }
    const tile_range range = tiles_touched(spec, self->layout.shape.tile, own);
    for (int64_t tile_row = range.tile_row; tile_row < range.tile_row + range.tile_rows; tile_row++) {
        for (int64_t tile_col = range.tile_col; tile_col < range.tile_col + range.tile_cols; tile_col++) {
            const tile_window window = window_of(spec, self->layout.shape.tile, where, tile_row, tile_col);
            plain_tile plain;
            window_sow(&window, recipe, &plain);
            put_window(self, of, SLOT_LIVE, &window, &plain);
        }
    }
    return true;
}

/* The shares are those of a pass, so each thread first touches the panels that it will play. */
bool panels_sow(stripe *base, soup_recipe recipe, gol_region where) {
    panelled *const self = (panelled *)base;
    bool ok = true;
#pragma omp parallel for schedule(static) reduction(&& : ok) num_threads(self->layout.threads)
    for (int64_t index = 0; index < self->layout.panels; index++) {
        ok = ok && sow_panel(self, &self->panels[index], recipe, where);
    }
    return ok;
}
