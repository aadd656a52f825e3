/* Fingerprints and counts of a batch, taken between generations while it is in the cache. */
#ifndef GOL_KERNEL_BODY_MEASURE_H
#define GOL_KERNEL_BODY_MEASURE_H

#include "kernel/logic/all.h"

/* The NH hash: the product of a keyed word's two halves. */
static inline vec hash_word(vec word, vec key) {
    const vec keyed = word ^ key;
    return multiply_low(keyed, keyed >> 32);
}

/* Multiplies whole lanes, modulo 2^64. */
static inline vec multiply(vec a, vec b) {
    return multiply_low(a, b) + ((multiply_low(a >> 32, b) + multiply_low(a, b >> 32)) << 32);
}

/* Each word's key is the one before it, stepped by an odd constant. */
static const uint64_t word_key_step = UINT64_C(0x9E3779B97F4A7C15);

enum { ROWS_HASHED_TOGETHER = 8 };

/* Rows are never split between ranks, so each is hashed whole, and only then keyed by its place and summed.
 * Pre: rows <= ROWS_HASHED_TOGETHER. */
SPECIALISED vec hash_rows(const tile_batch *batch, int row, int rows) {
    vec hash[ROWS_HASHED_TOGETHER] = {0};
    vec of_dead_row = splat(0);
    vec key = splat(0);
    for (int plane = 0; plane < batch->shape.planes; plane++) {
        const ptrdiff_t at = offset_of(batch, plane, row);
        for (int word = 0; word < batch->shape.words; word++) {
            const uint64_t *const column = batch->column[word] + at;
            const vec own = get(batch->own + (ptrdiff_t)word * LANES);
            key += word_key_step;
            of_dead_row += hash_word(splat(0), key);
            for (ptrdiff_t i = 0; i < rows; i++) {
                hash[i] += hash_word(get(column + i * LANES) & own, key);
            }
        }
    }
    vec sum = splat(0);
    for (int i = 0; i < rows; i++) {
        const vec zero_if_dead = hash[i] - of_dead_row;
        sum += multiply(zero_if_dead ^ zero_if_dead >> 32, get(batch->row_key + offset_of(batch, 0, row + i)));
    }
    return sum;
}

static void fingerprint_batch(const tile_batch *batch, int row, int rows, uint64_t *sums) {
    REQUIRE((rows == 1 || rows == TILE_ROWS) && row >= 0 && row + rows <= batch->height);
    if (rows == 1) {
        put(sums, hash_rows(batch, row, 1));
        return;
    }
    vec sum = splat(0);
    for (int done = 0; done < rows; done += ROWS_HASHED_TOGETHER) {
        sum += hash_rows(batch, row + done, ROWS_HASHED_TOGETHER);
    }
    put(sums, sum);
}

/* Counts each lane's set bits. */
static inline vec count_bits(vec bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    bits += bits >> 32;
    return multiply_low(bits, splat(0x01010101)) >> 24 & 0xFF;
}

/* What to count, as constants. */
typedef struct tally {
    logic_kind kind;
    plane_test test;
    bool is_ragged;
} tally;

/* One word column of a tile. */
typedef struct counted_column {
    const uint64_t *words, *row_key;
    ptrdiff_t plane_stride;
    vec own;
} counted_column;

SPECIALISED vec tallied(tally what, counted_column column, ptrdiff_t row) {
    const vec cells = cells_where(what.test, get_cells(what.kind, column.words + row * LANES, column.plane_stride));
    return what.is_ragged ? cells & column.own & -(get(column.row_key + row * LANES) & 1) : cells;
}

/* Adds two bits to *digit. Post: returns the carry. */
static inline vec carry_save(vec *digit, vec a, vec b) {
    const triple sum = add_bits(a, b, *digit);
    *digit = sum.ones;
    return sum.twos;
}

/* Adds eight rows to the three lowest digits. Post: returns the carry, which is worth eight. */
SPECIALISED vec add_eight_rows(tally what, counted_column column, int row, vec *digit) {
    vec twos[4];
    for (int i = 0; i < 4; i++) {
        twos[i] = carry_save(&digit[0], tallied(what, column, row + 2 * i), tallied(what, column, row + 2 * i + 1));
    }
    const vec fours = carry_save(&digit[1], twos[0], twos[1]);
    return carry_save(&digit[2], fours, carry_save(&digit[1], twos[2], twos[3]));
}

/* Harley and Seal's method: a binary counter in every bit position, so that only its overflow needs count_bits. */
SPECIALISED vec count_tile(const tile_batch *batch, tally what, int row) {
    enum { DIGITS = 5 };
    _Static_assert(1 << DIGITS == TILE_ROWS, "a word column overflows the counter at most once");
    vec digit[DIGITS] = {0};
    vec sum = splat(0);
    const ptrdiff_t at = offset_of(batch, 0, row);
    /* Bit positions never mix, so the margins can be masked off last. The first word has the most own bits. */
    const vec own = get(batch->own);
    for (int word = 0; word < batch->shape.words; word++) {
        const counted_column column = {batch->column[word] + at, batch->row_key + at, offset_of(batch, 1, 0),
                                       get(batch->own + (ptrdiff_t)word * LANES)};
        vec sixteens[2];
        for (int half = 0; half < 2; half++) {
            const vec eights = add_eight_rows(what, column, 16 * half, digit);
            sixteens[half] = carry_save(&digit[3], eights, add_eight_rows(what, column, 16 * half + 8, digit));
        }
        sum += count_bits(carry_save(&digit[4], sixteens[0], sixteens[1]) & own);
    }
    for (int i = DIGITS - 1; i >= 0; i--) {
        sum = sum + sum + count_bits(digit[i] & own);
    }
    return sum;
}

/* Unrolled, so that each state that the logic shows gets a loop of its own. */
SPECIALISED vec count_state(const tile_batch *batch, logic_kind kind, int state, int row) {
#pragma GCC unroll 8
    for (int shown = 1; shown < MAX_STATES; shown++) {
        const plane_test test = layout_for(kind)->shown[shown];
        if (shown == state && (test.set | test.any) != 0) {
            return batch->ragged ? count_tile(batch, (tally){kind, test, true}, row)
                                 : count_tile(batch, (tally){kind, test, false}, row);
        }
    }
    return splat(0);
}

static void count_batch(const tile_batch *batch, logic_kind kind, int state, int row, uint64_t *sums) {
    REQUIRE(batch->shape.planes == planes_of(kind) && row + TILE_ROWS <= batch->height);
#define COUNT_STATE(ID, name) \
    case LOGIC_##ID: \
        put(sums, count_state(batch, LOGIC_##ID, state, row)); \
        break;
    switch (kind) { RULE_LOGICS(COUNT_STATE) }
}

static uint64_t count_small(const small_shape *shape, logic_kind kind, int state, const uint64_t *cells) {
    vec sum = splat(0);
    for (int word = 0; word < shape->words; word += LANES) {
        sum += count_bits(planes_of(kind) == 1 ? get(cells + word)
                                               : cells_where(layout_for(kind)->shown[state],
                                                             get_cells(kind, cells + word, shape->words)));
    }
    uint64_t lanes[LANES];
    put(lanes, sum);
    for (int lane = 1; lane < LANES; lane++) {
        lanes[0] += lanes[lane];
    }
    return lanes[0];
}

#endif
