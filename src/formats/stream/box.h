/* A rectangle in a pattern's own coordinates, which may be negative. */
#ifndef GOL_FORMATS_STREAM_BOX_H
#define GOL_FORMATS_STREAM_BOX_H

#include "base/numbers.h"

#include <stdbool.h>
#include <stdint.h>

/* The largest coordinate in a file, chosen so that sums of three still fit in 64 bits. */
#define COORDINATE_LIMIT (INT64_C(1) << 61)

/* Invariant: both sides are positive, or all four numbers are 0. */
typedef struct box {
    int64_t top, left, rows, cols;
} box;

static inline bool box_is_empty(box b) { return b.rows == 0; }

/* The smallest box that holds both. */
static inline box box_union(box a, box b) {
    if (box_is_empty(a) || box_is_empty(b)) {
        return box_is_empty(a) ? b : a;
    }
    const int64_t top = min64(a.top, b.top);
    const int64_t left = min64(a.left, b.left);
    return (box){top, left, max64(a.top + a.rows, b.top + b.rows) - top,
                 max64(a.left + a.cols, b.left + b.cols) - left};
}

static inline box box_moved(box b, int64_t down, int64_t right) {
    return box_is_empty(b) ? b : (box){b.top + down, b.left + right, b.rows, b.cols};
}

static inline bool box_holds(box outer, box inner) {
    return box_is_empty(inner) ||
           (inner.top >= outer.top && inner.left >= outer.left && inner.top + inner.rows <= outer.top + outer.rows &&
            inner.left + inner.cols <= outer.left + outer.cols);
}

/* The box of the cells in `row` that are set in `bits`, with bit 0 at `col`. Pre: bits != 0. */
static inline box box_of_bits(int64_t row, int64_t col, uint64_t bits) {
    const int first = __builtin_ctzll(bits);
    return (box){row, col + first, 1, 64 - __builtin_clzll(bits) - first};
}

#endif
