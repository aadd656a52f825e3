/* Puts a pattern's cells into a block of the grid's rows. */
#ifndef GOL_FORMATS_PATTERN_CANVAS_H
#define GOL_FORMATS_PATTERN_CANVAS_H

#include <gol/rows.h>

#include "base/contract.h"
#include "formats/stream/box.h"

/* The pattern's cell (row, col) is the grid's (row + down, col + right). */
typedef struct canvas {
    const gol_rows *rows;
    int64_t down, right;
} canvas;

/* The block, in the pattern's coordinates. */
static inline box canvas_box(const canvas *on) {
    return (box){on->rows->first - on->down, -on->right, on->rows->count, on->rows->cols};
}

/* Gives `state` to the cells that are set in `bits`, with bit 0 at `col`.
 * Pre: those cells are in the block, and are dead or have that state. */
static inline void canvas_put_bits(const canvas *on, int64_t row, int64_t col, uint64_t bits, unsigned state) {
    REQUIRE(bits != 0 && box_holds(canvas_box(on), box_of_bits(row, col, bits)) && state >> on->rows->planes == 0);
    const int first = __builtin_ctzll(bits);
    const uint64_t start = (uint64_t)(col + first + on->right);
    const uint64_t low = bits >> first << start % 64;
    const uint64_t high = bits >> first >> 1 >> (63 - start % 64);
    for (int plane = 0; state != 0; plane++, state >>= 1) {
        if ((state & 1) != 0) {
            uint64_t *const word = gol_rows_plane(on->rows, row + on->down - on->rows->first, plane) + start / 64;
            word[0] |= low;
            if (high != 0) {
                word[1] |= high;
            }
        }
    }
}

/* As canvas_put_bits, for a segment of cells. Pre: `segment` is one row. */
static inline void canvas_put_segment(const canvas *on, box segment, unsigned state) {
    for (int64_t done = 0; done < segment.cols; done += 64) {
        canvas_put_bits(on, segment.top, segment.left + done, low_bits(segment.cols - done), state);
    }
}

#endif
