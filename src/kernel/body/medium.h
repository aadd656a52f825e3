/* Generations of a medium grid. A vector's lanes are consecutive words of a column, and it sweeps from west to east. */
#ifndef GOL_KERNEL_BODY_MEDIUM_H
#define GOL_KERNEL_BODY_MEDIUM_H

#include "kernel/body/hash.h"
#include "kernel/logic/all.h"

/* West of a row's first cell is the last word column, one bit up; east of its last is the first, one bit down. */
SPECIALISED void make_ghost_columns(bool wrap, medium_shape shape, uint64_t *cells) {
    const vec first = splat(shape.first_bits);
    const int width = shape.bits - 1;
    for (uint64_t *words = cells; words < cells + shape.words; words += LANES) {
        uint64_t *const last = words + shape.last_column * shape.stride;
        const vec around = wrap ? get(last) >> width & first : splat(0);
        put(words - shape.stride, (get(words + (shape.columns - 1) * shape.stride) << 1 & ~first) | around);
        put(words + shape.columns * shape.stride, get(words) >> 1 & ~(first << width));
        if (wrap) {
            put(last + shape.stride, get(last + shape.stride) | (get(words) & first) << width);
        }
    }
}

/* The same for rows. A place along is two shifts, since a row may be 64 bits wide. */
SPECIALISED void make_ghost_words(bool wrap, medium_shape shape, uint64_t *cells) {
    const uint64_t first_row = low_bits(shape.bits);
    const int width = shape.bits - 1;
    for (uint64_t *words = cells - shape.stride; words <= cells + shape.columns * shape.stride; words += shape.stride) {
        const uint64_t around = wrap ? words[shape.last_word] >> shape.last_shift & first_row : 0;
        words[-1] = words[shape.words - 1] << 1 << width | around;
        words[shape.words] = words[0] >> 1 >> width;
        if (wrap) {
            words[shape.last_word + 1] |= (words[0] & first_row) << shape.last_shift;
        }
    }
}

/* Surrounds one plane's cells with their neighbours beyond the edges. On a torus some of those lie among its words. */
static void make_ghosts(const medium_shape *shape, uint64_t *cells) {
    if (shape->wrap) {
        make_ghost_columns(true, *shape, cells);
        make_ghost_words(true, *shape, cells);
    } else {
        make_ghost_columns(false, *shape, cells);
        make_ghost_words(false, *shape, cells);
    }
}

/* A vector of words in every column. */
typedef struct strip {
    const uint64_t *from, *own;
    uint64_t *to;
    vec *facts; /* one for each column */
    ptrdiff_t stride, plane_stride;
} strip;

SPECIALISED triple add_column(logic_kind kind, bool for_facts, strip cells, ptrdiff_t at) {
    vec line[3];
    for (ptrdiff_t i = 0; i < 3; i++) {
        const uint64_t *const words = cells.from + at + i - 1;
        line[i] = for_facts ? also_summed(kind, get_cells(kind, words, cells.plane_stride)) : get(words);
    }
    return add_bits(line[1], line[0], line[2]);
}

SPECIALISED void finish_column(logic_kind kind, bool for_facts, working_rule *rule, strip cells, ptrdiff_t at,
                               vec *fact, block_sums sums) {
    if (for_facts) {
        *fact = fact_of(kind, sums);
        return;
    }
    cell_vector next = next_cells(kind, rule, sums, get_cells(kind, cells.from + at, cells.plane_stride),
                                  has_fact(kind) ? *fact : splat(0));
    for (int plane = 0; plane < planes_of(kind); plane++) {
        next.plane[plane] &= get(cells.own + at);
    }
    put_cells(kind, cells.to + at, cells.plane_stride, next);
}

/* A logic with two kinds of sums takes a sweep for each, as in tiles. */
SPECIALISED void sweep_strip(logic_kind kind, bool for_facts, working_rule *rule, strip cells, int columns) {
    const ptrdiff_t stride = cells.stride;
    carried_sums carried =
        carry_sums(add_column(kind, for_facts, cells, -stride), add_column(kind, for_facts, cells, 0));
    vec *fact = cells.facts;
    for (ptrdiff_t at = 0; at < columns * stride; at += 2 * stride, fact += 2) {
        const triple second = add_column(kind, for_facts, cells, at + stride);
        finish_column(kind, for_facts, rule, cells, at, fact, first_block(carried, second));
        const triple after = add_column(kind, for_facts, cells, at + 2 * stride);
        finish_column(kind, for_facts, rule, cells, at + stride, fact + 1, second_block(&carried, second, after));
    }
}

SPECIALISED void step_strips(logic_kind kind, const medium_shape *shared_shape, const rule_logic *logic, uint64_t *from,
                             uint64_t *to) {
    const medium_shape shape = *shared_shape; /* a copy, which no store to the cells can change */
    for (int plane = 0; plane < planes_of(kind); plane++) {
        if (is_summed(kind, plane)) {
            make_ghosts(shared_shape, from + plane * shape.plane_stride);
        }
    }
    working_rule rule = start_rule(logic);
    vec facts[MAX_TILE_WORDS];
    for (int word = 0; word < shape.words; word += LANES) {
        const strip cells = {from + word, shape.own + word, to + word, facts, shape.stride, shape.plane_stride};
        if (has_fact(kind)) {
            sweep_strip(kind, true, &rule, cells, shape.columns);
        }
        sweep_strip(kind, false, &rule, cells, shape.columns);
    }
}

static void step_medium(const medium_shape *shape, const rule_logic *logic, uint64_t *from, uint64_t *to) {
    REQUIRE(shape->words % LANES == 0 && shape->columns % 2 == 0 && logic->kind != LOGIC_COMPILED && from != to);
#define STEP_STRIPS(ID, name) \
    case LOGIC_##ID: \
        step_strips(LOGIC_##ID, shape, logic, from, to); \
        break;
    switch (logic->kind) {
        RULE_LOGICS(STEP_STRIPS)
    case LOGIC_COMPILED:
        break;
    }
}

static uint64_t hash_medium(const medium_shape *shape, const uint64_t *cells, int columns) {
    REQUIRE(columns >= 1 && columns <= shape->columns);
    vec sum = splat(0);
    for (ptrdiff_t first = 0; first < columns * shape->stride; first += shape->stride) {
        for (ptrdiff_t at = first; at < first + shape->words; at += MAX_LANES) {
            for (ptrdiff_t lane = 0; lane < MAX_LANES; lane += LANES) {
                sum += hash_word(get(cells + at + lane), get(shape->keys + at + lane));
            }
        }
    }
    return add_lanes(sum);
}

/* Two columns go into a digit in every bit position, so that only its carries have to be counted. */
SPECIALISED uint64_t count_strips(logic_kind kind, plane_test test, const medium_shape *shape, const uint64_t *cells) {
    _Static_assert(MAX_TILE_WORDS / 2 * 8 <= UINT8_MAX, "a strip's carries fit a byte");
    vec ones = splat(0);
    vec twos = splat(0);
    for (int word = 0; word < shape->words; word += LANES) {
        vec bytes = splat(0);
        for (ptrdiff_t at = word; at < shape->columns * shape->stride; at += 2 * shape->stride) {
            const triple sum =
                add_bits(cells_where(test, get_cells(kind, cells + at, shape->plane_stride)),
                         cells_where(test, get_cells(kind, cells + at + shape->stride, shape->plane_stride)), ones);
            ones = sum.ones;
            bytes += count_in_bytes(sum.twos);
        }
        twos += add_bytes(bytes);
    }
    return add_lanes(twos + twos + add_bytes(count_in_bytes(ones)));
}

/* Unrolled, so that each state that the logic shows gets a loop of its own. */
SPECIALISED void count_shown(logic_kind kind, const medium_shape *shape, const uint64_t *cells, ptrdiff_t stride,
                             uint64_t *counts) {
#pragma GCC unroll 8
    for (int state = 1; state < LOGIC_STATES; state++) {
        if (is_shown(kind, state)) {
            counts[(state - 1) * stride] = count_strips(kind, layout_for(kind)->shown[state], shape, cells);
        }
    }
}

static void count_medium(const medium_shape *shape, logic_kind kind, const uint64_t *cells, ptrdiff_t stride,
                         uint64_t *counts) {
#define COUNT_SHOWN(ID, name) \
    case LOGIC_##ID: \
        count_shown(LOGIC_##ID, shape, cells, stride, counts); \
        break;
    switch (kind) {
        RULE_LOGICS(COUNT_SHOWN)
    case LOGIC_COMPILED:
        break;
    }
}

#endif
