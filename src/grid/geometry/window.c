#include "grid/geometry/window.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/geometry/layout.h"

#include <string.h>

tile_range tiles_touched(const stripe_spec *spec, tile_shape shape, gol_region where) {
    const int64_t width = tile_width(shape);
    const int64_t top = where.row - spec->first_row;
    return (tile_range){top / TILE_ROWS, where.col / width, divide_up(top + where.rows, TILE_ROWS) - top / TILE_ROWS,
                        divide_up(where.col + where.cols, width) - where.col / width};
}

tile_window window_of(const stripe_spec *spec, tile_shape shape, gol_region where, int64_t tile_row, int64_t tile_col) {
    const int64_t width = tile_width(shape);
    const int64_t top = spec->first_row + tile_row * TILE_ROWS - where.row;
    const int64_t col = tile_col * width - where.col;
    const int64_t first_word = divide_down(col, 64);
    return (tile_window){
        .spec = spec,
        .shape = shape,
        .cols = where.cols,
        .tile_row = tile_row,
        .tile_col = tile_col,
        .top = top,
        .first = (int)max64(-top, 0),
        .end = (int)min64(min64(where.rows - top, spec->rows - tile_row * TILE_ROWS), TILE_ROWS),
        .left = max64(-col, 0),
        .right = min64(where.cols - col, width),
        .first_word = first_word,
        .from_word = (int)max64(-first_word, 0),
        .to_word = (int)(gol_row_words(min64(col + width, where.cols)) - first_word),
        .shift = (int)(col - 64 * first_word),
    };
}

/* Where word 0 of a plain_tile's row and plane would be among the rectangle's words. */
static int64_t line_of(const tile_window *window, int row, int plane) {
    return ((window->top + row) * window->shape.planes + plane) * gol_row_words(window->cols) + window->first_word;
}

bool window_is_dead(const tile_window *window, const uint64_t *words) {
    uint64_t any = 0;
    for (int row = window->first; row < window->end && any == 0; row++) {
        for (int plane = 0; plane < window->shape.planes; plane++) {
            const int64_t line = line_of(window, row, plane);
            for (int word = window->from_word; word < window->to_word; word++) {
                any |= words[line + word];
            }
        }
    }
    return any == 0;
}

bool window_fills_tile(const tile_window *window) {
    return window->end - window->first == TILE_ROWS && window->right - window->left == tile_width(window->shape);
}

static void clear_plain(plain_tile *plain, tile_shape shape, int from_word) {
    for (int plane = 0; plane < shape.planes; plane++) {
        memset(plain->word[plane] + from_word, 0, (size_t)(shape.words + 1 - from_word) * sizeof plain->word[0][0]);
    }
}

/* Copies so many rows. Inlined, so that a fixed number of them become one vector. */
__attribute__((always_inline)) static inline void copy_rows(const tile_window *window, const uint64_t *words, int first,
                                                            int count, plain_tile *restrict plain) {
    const int64_t stride = window->shape.planes * gol_row_words(window->cols);
    for (int plane = 0; plane < window->shape.planes; plane++) {
        const int64_t line = line_of(window, first, plane);
        for (int word = window->from_word; word < window->to_word; word++) {
            for (int row = 0; row < count; row++) {
                plain->word[plane][word][first + row] = words[line + row * stride + word];
            }
        }
    }
}

void window_copy(const tile_window *window, const uint64_t *words, plain_tile *plain) {
    enum { TOGETHER = 4 };
    if (window->end - window->first < TILE_ROWS || window->from_word > 0) {
        clear_plain(plain, window->shape, 0);
    }
    int row = window->first;
    for (; row + TOGETHER <= window->end; row += TOGETHER) {
        copy_rows(window, words, row, TOGETHER, plain);
    }
    for (; row < window->end; row++) {
        copy_rows(window, words, row, 1, plain);
    }
}

void window_sow(const tile_window *window, soup_recipe recipe, plain_tile *plain) {
    window->spec->kernel->sow(recipe, window->shape.planes, window->top, TILE_ROWS, window->first_word, window->to_word,
                              plain);
}

/* Keeps the window's cells of `tile`, and takes the others from `old`. */
static void merge_cells(const tile_window *window, const uint64_t *old, uint64_t *tile) {
    const tile_shape shape = window->shape;
    for (int word = 0; word < shape.words; word++) {
        const uint64_t inside = bits_before(shape, window->right, word) & ~bits_before(shape, window->left, word);
        for (int plane = 0; plane < shape.planes; plane++) {
            const int64_t column = ((int64_t)plane * shape.words + word) * TILE_ROWS;
            if (window->end - window->first < TILE_ROWS) {
                memcpy(tile + column, old + column, (size_t)window->first * sizeof *tile);
                memcpy(tile + column + window->end, old + column + window->end,
                       (size_t)(TILE_ROWS - window->end) * sizeof *tile);
            }
            for (int row = 0; row < TILE_ROWS; row++) {
                tile[column + row] = (tile[column + row] & inside) | (old[column + row] & ~inside);
            }
        }
    }
}

bool window_make_tile(const tile_window *window, plain_tile *plain, const uint64_t *old, uint64_t *tile) {
    REQUIRE(old != NULL || window_fills_tile(window));
    const kernel_table *const kernel = window->spec->kernel;
    const int64_t plane_words = (int64_t)window->shape.words * TILE_ROWS;
    plain->shift = window->shift;
    clear_plain(plain, window->shape, window->to_word);
    kernel->interleave(window->shape, plain, tile);
    kernel->encode(window->spec->rule->logic.kind, tile, plane_words, plane_words);
    if (!window_fills_tile(window)) {
        merge_cells(window, old, tile);
    }
    return !memory_is_zero(tile, (size_t)tile_size(window->shape) * sizeof *tile);
}

/* ORs, since two tile columns can share a plain word. */
void window_read(const tile_window *window, const uint64_t *tile, uint64_t *words) {
    const kernel_table *const kernel = window->spec->kernel;
    const tile_window own = *window; /* a copy, which no store to the words can change */
    plain_tile plain;
    plain.shift = own.shift;
    kernel->deinterleave(own.shape, tile, &plain);
    kernel->decode(own.spec->rule->logic.kind, (uint64_t *)&plain, sizeof plain.word[0] / sizeof(uint64_t),
                   (int64_t)own.to_word * TILE_ROWS);
    const uint64_t last_bits = low_bits(own.cols - 64 * (own.first_word + own.to_word - 1));
    for (int row = own.first; row < own.end; row++) {
        for (int plane = 0; plane < own.shape.planes; plane++) {
            const int64_t line = line_of(&own, row, plane);
            for (int word = own.from_word; word < own.to_word; word++) {
                words[line + word] |= plain.word[plane][word][row];
            }
            words[line + own.to_word - 1] &= last_bits;
        }
    }
}
