/* Which list, row, word and bit each landing belongs to, with one landing in each lane and no branch. */
#ifndef GOL_KERNEL_BODY_ADDRESS_H
#define GOL_KERNEL_BODY_ADDRESS_H

#include "kernel/vector.h"

static inline vec times(vec numbers, int64_t factor) { return multiply_low(numbers, splat((uint64_t)factor)); }

static inline vec quotient(vec numbers, reciprocal divisor) {
    return multiply_low(numbers, splat(divisor.factor)) >> divisor.shift;
}

/* Lanes are unsigned, so a difference that is negative shows in its top bit. */
SPECIALISED vec address_of(const landing_map map, vec row, vec col, uint64_t reach) {
    const vec top = row - (uint64_t)map.first_row - reach;
    const vec band = quotient(top, map.by_band);
    const vec band_row = top + reach - times(band, map.band_rows);
    const vec tile_col = quotient(col, map.by_width);
    const vec own_col = col - times(tile_col, tile_width(map.shape));
    const vec bit = quotient(own_col, map.by_words);
    const vec word = own_col - times(bit, map.shape.words);
    const vec outside = top | ((uint64_t)(map.rows - 1) - reach - reach - top) | (own_col - reach) |
                        ((uint64_t)(tile_width(map.shape) - 1) - reach - own_col) |
                        ((uint64_t)(map.cols - 1) - reach - col);
    const vec below = (uint64_t)(map.band_rows - 1) - reach - band_row;
    const vec listed = (band_row + MAX_DEPTH) << ROW_SHIFT | word << BIT_BITS | (bit + (uint64_t)map.shape.margin);
    return (times(band, map.tile_cols) + tile_col) << STACK_SHIFT | listed | (-(below >> 63) & REACHES_BELOW) |
           (-(outside >> 63) & NEAR_A_BORDER);
}

static void address_landings(const landing_map *map, int step, const uint64_t *cells, int count, uint64_t *addresses) {
    const landing_map own = *map; /* a copy, which no store to the addresses can change */
    const uint64_t reach = (uint64_t)(own.max_depth - 1 - step);
    for (int i = 0; i < count; i += LANES) {
        put(addresses + i, address_of(own, get(cells + i) & UINT32_MAX, get(cells + i) >> 32, reach));
    }
}

#endif
