/* The viruses' random moves, with one virus in each lane. docs/extended.md defines them, and they can never change. */
#ifndef GOL_KERNEL_BODY_MOVES_H
#define GOL_KERNEL_BODY_MOVES_H

#include "kernel/body/philox.h"

/* Vectors that are drawn side by side. */
enum { ABREAST = LANES < MAX_LANES ? 2 : 1 };

static inline philox_words move_counter(vec viruses, int64_t generation) {
    return (philox_words){{viruses, splat(0), splat((uint64_t)generation), splat((uint64_t)generation >> 32)}};
}

/* Post: (high * 2^32 + low) * side / 2^64, rounded down. A side has 31 bits, so nothing overflows. */
static inline vec scale_to(vec high, vec low, int64_t side) {
    return (multiply_low(high, splat((uint64_t)side)) + (multiply_low(low, splat((uint64_t)side)) >> 32)) >> 32;
}

static void draw_jumps(move_recipe recipe, int64_t generation, int64_t first, int count, uint64_t *cells) {
    for (int done = 0; done < count; done += ABREAST * LANES) {
        philox_words random[ABREAST];
        for (int i = 0; i < ABREAST; i++) {
            random[i] = move_counter(lane_numbers() + (uint64_t)(first + done + (int64_t)i * LANES), generation);
        }
        philox_lanes(recipe.seed, random, ABREAST);
        for (int i = 0; i < ABREAST; i++) {
            const vec *const x = random[i].x;
            put(cells + done + (ptrdiff_t)i * LANES,
                scale_to(x[0], x[1], recipe.rows) | scale_to(x[2], x[3], recipe.cols) << 32);
        }
    }
}

static void draw_directions(uint64_t seed, int64_t generation, int depth, const virus_place *walkers, int count,
                            uint64_t *directions) {
    REQUIRE(depth >= 1 && depth <= MAX_DEPTH);
    for (int done = 0; done < count; done += LANES) {
        uint64_t viruses[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            viruses[lane] = done + lane < count ? walkers[done + lane].virus : 0;
        }
        vec drawn = splat(0);
        for (int step = 0; step < depth; step += 2) {
            philox_words random[2] = {move_counter(get(viruses), generation + step),
                                      move_counter(get(viruses), generation + step + 1)};
            philox_lanes(seed, random, 2);
            drawn |= ((random[0].x[0] & 7) | (random[1].x[0] & 7) << DIRECTION_BITS) << DIRECTION_BITS * step;
        }
        put(directions + done, drawn);
    }
}

#endif
