/* What the last pass cost, where, and what it would have cost in other widths. */
#include "grid/geometry/costs.h"
#include "grid/tiled/calls.h"

enum { MOST_SAMPLED = 256 }; /* stacks */

static double cost_of_masks(tile_shape shape, unsigned tiles) {
    return tiles_cost(shape, __builtin_popcount(tiles), __builtin_popcount(tiles & ~(tiles << 1)));
}

/* Wider tiles are awake wherever any of theirs is. The stacks of a band come from west to east. */
static double cost_if_wider(const tiled *self, tile_shape wider) {
    const stack_list played = self->activity.played;
    const double scale = (double)tile_width(self->layout.shape) / tile_width(wider);
    double cost = 0;
    unsigned tiles = 0;
    for (int64_t i = 0; i < played.count; i++) {
        const tile_stack *const stack = &played.stacks[i];
        tiles |= (unsigned)low_bits(stack->length) << stack->first;
        if (i + 1 == played.count || stack[1].band != stack->band ||
            (int64_t)((stack[1].tile_col + 0.5) * scale) != (int64_t)((stack->tile_col + 0.5) * scale)) {
            cost += cost_of_masks(wider, tiles);
            tiles = 0;
        }
    }
    return cost;
}

/* Narrower ones are awake where something changed within reach. A stack without changes was woken from outside. */
static double stack_cost_if_narrower(const tiled *self, const tile_stack *stack, tile_shape narrower) {
    const tile_shape shape = self->layout.shape;
    const int64_t cols = min64(tile_width(shape), self->layout.cols - (int64_t)stack->tile_col * tile_width(shape));
    double cost = 0;
    for (int64_t left = 0; left < cols; left += tile_width(narrower)) {
        const uint64_t bits = bits_before(shape, left + tile_width(narrower) + MAX_DEPTH, 0) &
                              ~bits_before(shape, max64(left - MAX_DEPTH, 0), 0);
        unsigned tiles = 0;
        for (int index = 0; index < stack->length; index++) {
            const uint64_t *const change = stack->sector->tiles[stack->first + index].change;
            tiles |= ((change[UPPER_HALF] & bits) != 0 ? 3U : 0) << index | ((change[LOWER_HALF] & bits) != 0 ? 6U : 0)
                                                                                << index;
        }
        const double share = (double)min64(cols - left, tile_width(narrower)) / tile_width(narrower);
        cost += share * cost_of_masks(narrower, tiles >> 1 & (unsigned)low_bits(stack->length));
    }
    return cost > 0 ? cost : tiles_cost(narrower, stack->length, 1);
}

static double cost_if_narrower(const tiled *self, tile_shape narrower) {
    const stack_list played = self->activity.played;
    const int64_t sampled = min64(played.count, MOST_SAMPLED);
    double cost = 0;
    for (int64_t i = 0; i < sampled; i++) {
        const uint64_t index = sampled == played.count ? (uint64_t)i : key_of((uint64_t)i) % (uint64_t)played.count;
        cost += stack_cost_if_narrower(self, &played.stacks[index], narrower);
    }
    return sampled > 0 ? cost * (double)played.count / (double)sampled : 0;
}

void tiled_survey(const stripe *base, stripe_survey *survey) {
    const tiled *const self = (const tiled *)base;
    const tile_shape shape = self->layout.shape;
    const stack_list played = self->activity.played;
    survey->present = (uint64_t)tiles_cost(shape, (double)(list_work(played) - played.count), (double)played.count);
    const double stored = (double)pool_carved(self->pool);
    stripe_spec other = base->spec;
    for (other.width = TWO_WORDS; other.width <= WIDEST_TILES; other.width++) {
        const tile_shape then = tile_shape_of(&other);
        survey->cost[other.width] = then.words == shape.words  ? survey->present
                                    : then.words > shape.words ? (uint64_t)cost_if_wider(self, then)
                                                               : (uint64_t)cost_if_narrower(self, then);
        const double tiles = stored * tile_width(shape) / tile_width(then);
        survey->rebuilding[other.width] = (uint64_t)(stored * conversion_cost(shape) + tiles * conversion_cost(then));
    }
    survey->cost[WHOLE_ROWS] =
        panels_suit(&base->spec) ? (uint64_t)panels_cost(&base->spec) : survey->cost[WIDEST_TILES];
    survey->rebuilding[WHOLE_ROWS] = survey->rebuilding[WIDEST_TILES];
}

/* The work in the stripe's first `tile_rows` rows of tiles. */
static double work_above(const tiled *self, int64_t tile_rows) {
    const stack_list played = self->activity.played;
    double work = 0;
    for (int64_t i = 0; i < played.count; i++) {
        const tile_stack *const stack = &played.stacks[i];
        work += (double)min64(max64(tile_rows - stack->tile_row, 0), stack->length) * (1 + 0.5 / stack->length);
    }
    return work;
}

int64_t tiled_row_after(const stripe *base, double share) {
    const tiled *const self = (const tiled *)base;
    const double wanted = share * work_above(self, self->layout.tile_rows);
    int64_t low = 1;
    for (int64_t high = self->layout.tile_rows; low < high;) {
        const int64_t middle = low + (high - low) / 2;
        if (work_above(self, middle) < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool is_nearer = wanted - work_above(self, low - 1) < work_above(self, low) - wanted;
    return base->spec.first_row + min64((low - is_nearer) * TILE_ROWS, self->layout.rows);
}
