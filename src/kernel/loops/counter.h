/* Counts bits by Harley and Seal's method: a binary counter in every bit position, so that only its overflow needs the
 * slower count across a word. */
#ifndef GOL_KERNEL_LOOPS_COUNTER_H
#define GOL_KERNEL_LOOPS_COUNTER_H

#include "base/memory.h"
#include "kernel/vector.h"

enum { COUNTER_DIGITS = 6 };
_Static_assert(1 << COUNTER_DIGITS == 2 * TILE_ROWS, "two word columns overflow the counter at most once");
_Static_assert((MAX_TILE_WORDS + 1) * 8 <= UINT8_MAX, "a byte holds twice a tile's overflows, and a digit");
_Static_assert(64 * MAX_TILE_WORDS * TILE_ROWS <= UINT16_MAX, "a full tile's count fits 16 bits");

/* It can take one tile. */
typedef struct bit_counter {
    vec digit[COUNTER_DIGITS];
    vec overflows; /* in each byte */
} bit_counter;

static inline void counter_clear(bit_counter *counter) {
    const vec zero = splat(0);
    *counter = (bit_counter){{zero, zero, zero, zero, zero, zero}, zero};
}

/* Each of these adds so many rows to the lowest digits. Post: returns the carries out of those. */
SPECIALISED bit_pair add_4_rows(vec *digit, const uint64_t *rows) {
    return add_pairs(digit, pair_of(get_once(rows), get_once(rows + LANES)),
                     pair_of(get_once(rows + 2L * LANES), get_once(rows + 3L * LANES)));
}

SPECIALISED bit_pair add_8_rows(vec *digit, const uint64_t *rows) {
    const bit_pair upper = add_4_rows(digit, rows);
    return add_pairs(digit + 1, upper, add_4_rows(digit, rows + 4L * LANES));
}

SPECIALISED bit_pair add_16_rows(vec *digit, const uint64_t *rows) {
    const bit_pair upper = add_8_rows(digit, rows);
    return add_pairs(digit + 2, upper, add_8_rows(digit, rows + 8L * LANES));
}

SPECIALISED bit_pair add_32_rows(vec *digit, const uint64_t *rows) {
    const bit_pair upper = add_16_rows(digit, rows);
    return add_pairs(digit + 3, upper, add_16_rows(digit, rows + 16L * LANES));
}

/* Adds two word columns of a tile. Bit positions never mix, so those outside `own` are masked off last.
 * Pre: `own` is the same for all of a counter's columns. A batch's first word has the own bits of every other. */
static void counter_add(bit_counter *counter, const uint64_t *left, const uint64_t *right, const uint64_t *own) {
    bit_counter held = *counter;
    const bit_pair of_left = add_32_rows(held.digit, left);
    const vec overflow = add_pair(held.digit + 5, add_pairs(held.digit + 4, of_left, add_32_rows(held.digit, right)));
    held.overflows += count_in_bytes(overflow & get(own));
    *counter = held;
}

/* Makes room for another tile. Post: returns, for each lane, what the counter has lost. */
static inline vec counter_drain(bit_counter *counter) {
    const vec lost = add_bytes(counter->overflows) << COUNTER_DIGITS;
    counter->overflows = splat(0);
    return lost;
}

/* Each lane's count. Pre: `own` is as it was for counter_add. */
static inline vec counter_total(const bit_counter *counter, const uint64_t *own) {
    enum { LOW_DIGITS = COUNTER_DIGITS - 1 }; /* as many as fit a byte */
    vec low = splat(0);
    for (int i = LOW_DIGITS - 1; i >= 0; i--) {
        low = low + low + count_in_bytes(counter->digit[i] & get(own));
    }
    const vec high = counter->overflows + counter->overflows + count_in_bytes(counter->digit[LOW_DIGITS] & get(own));
    return add_quarters(add_byte_pairs(low) + (add_byte_pairs(high) << LOW_DIGITS));
}

enum { COLUMN_WORDS = TILE_ROWS * LANES };

/* Two word columns of a tile's rows. */
typedef struct counted_pair {
    const uint64_t *of[2];
    ptrdiff_t plane_stride;
} counted_pair;

/* Room for such a pair, with some of its cells left out. */
typedef struct pair_room {
    _Alignas(CACHE_LINE) uint64_t of[2][MAX_PLANES * COLUMN_WORDS];
} pair_room;

/* Word columns `word` and `word` + 1 of the batch's tile whose first row is `row`, without the rows and columns that
 * are not the lanes' own. The margins can stay, as the counter masks them off. */
static inline counted_pair own_pair_at(const tile_batch *batch, int word, int row, pair_room *room) {
    const ptrdiff_t top = offset_of(batch, 0, row);
    const counted_pair all = {{batch->column[word] + top, batch->column[word + 1] + top}, offset_of(batch, 1, 0)};
    if (!batch->ragged) {
        return all;
    }
    const uint64_t *const row_key = batch->row_key + top;
    for (int side = 0; side < 2; side++) {
        const vec own = get(batch->own + (ptrdiff_t)(word + side) * LANES);
        for (ptrdiff_t plane = 0; plane < batch->shape.planes; plane++) {
            for (ptrdiff_t at = 0; at < COLUMN_WORDS; at += LANES) {
                put(room->of[side] + plane * COLUMN_WORDS + at,
                    get(all.of[side] + plane * all.plane_stride + at) & own & -(get(row_key + at) & 1));
            }
        }
    }
    return (counted_pair){{room->of[0], room->of[1]}, COLUMN_WORDS};
}

#endif
