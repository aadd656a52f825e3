/* Generations of a grid so small that a tile would be mostly margin. Its rows are packed several to a word. */
#ifndef GOL_KERNEL_BODY_POCKET_H
#define GOL_KERNEL_BODY_POCKET_H

#include "kernel/body/rules.h"

enum { POCKET_STRIDE = sizeof(pocket_plane) / sizeof(uint64_t) };

/* Where the ends of a word's rows are, and whether they meet. */
typedef struct row_ends {
    vec first, last, wrap;
    int span;
} row_ends;

static inline vec from_west(row_ends ends, vec bits) {
    return (bits << 1 & ~ends.first) | (bits >> ends.span & ends.first & ends.wrap);
}

static inline vec from_east(row_ends ends, vec bits) {
    return (bits >> 1 & ~ends.last) | (bits << ends.span & ends.last & ends.wrap);
}

SPECIALISED line line_from(vec (*from)(row_ends, vec), row_ends ends, line sums) {
    return (line){{from(ends, sums.living.ones), from(ends, sums.living.twos)},
                  {from(ends, sums.old.ones), from(ends, sums.old.twos)}};
}

/* The rows above those of the first word are those of the last word, one place along; and the other way round. */
static inline void fill_spare_words(const pocket_shape *shape, uint64_t *words) {
    const uint64_t first = words[0];
    const uint64_t last = words[shape->words - 1];
    const int others = (shape->rows_per_word - 1) * shape->cols;
    const uint64_t wrap = shape->wrap ? UINT64_MAX : 0;
    /* Two shifts, since a row may be 64 bits wide. */
    words[-1] = last << 1 << (shape->cols - 1) | (last >> others & wrap);
    words[shape->words] = first >> 1 >> (shape->cols - 1) | (first << others & wrap);
}

static inline uint64_t fingerprint_pocket(const pocket_shape *shape, int planes, const uint64_t *words) {
    uint64_t hash = 0;
    for (int plane = 0; plane < planes; plane++) {
        for (int word = 0; word < shape->words; word++) {
            hash = ((hash << 29 | hash >> 35) ^ words[plane * POCKET_STRIDE + word]) * UINT64_C(0x9E3779B97F4A7C15);
            hash ^= hash >> 32;
        }
    }
    return hash;
}

SPECIALISED void step_pocket(logic_kind kind, const rule_logic *logic, const pocket_shape *shape, row_ends ends,
                             uint64_t *from, uint64_t *to, const pocket_plane *hits) {
    for (ptrdiff_t plane = 0; plane < planes_of(kind); plane++) {
        fill_spare_words(shape, from + plane * POCKET_STRIDE);
    }
    for (int word = 0; word < shape->words; word += LANES) {
        const cell_vector centre = get_cells(kind, from + word, POCKET_STRIDE);
        const line middle = add_line(get_cells(kind, from + word - 1, POCKET_STRIDE),
                                     get_cells(kind, from + word + 1, POCKET_STRIDE), centre);
        cell_vector next = next_cells(kind, logic, middle, line_from(from_west, ends, middle),
                                      line_from(from_east, ends, middle), centre);
        const vec hit = kind == LOGIC_EXTENDED && hits != NULL ? get(hits->word + POCKET_PAD + word) : splat(0);
        for (int plane = 0; plane < planes_of(kind); plane++) {
            const vec bits = next.plane[plane] & get(shape->own.word + POCKET_PAD + word);
            next.plane[plane] = infection_sets(plane) ? bits | hit : bits & ~hit;
        }
        put_cells(kind, to + word, POCKET_STRIDE, next);
    }
}

SPECIALISED void play_pocket_as(logic_kind kind, const pocket_shape *shape, const rule_logic *logic,
                                pocket_cells *cells, int depth, const pocket_plane *hits, uint64_t *fingerprints) {
    const row_ends ends = {splat(shape->first_cols), splat(shape->first_cols << (shape->cols - 1)),
                           splat(shape->wrap ? UINT64_MAX : 0), shape->cols - 1};
    pocket_cells other;
    uint64_t *const home = (uint64_t *)cells + POCKET_PAD;
    uint64_t *from = home;
    uint64_t *to = (uint64_t *)&other + POCKET_PAD;
    if (depth == 0) {
        fingerprints[0] = fingerprint_pocket(shape, planes_of(kind), from);
    }
    for (int step = 0; step < depth; step++) {
        step_pocket(kind, logic, shape, ends, from, to, hits != NULL ? hits + step : NULL);
        fingerprints[step] = fingerprint_pocket(shape, planes_of(kind), to);
        uint64_t *const done = to;
        to = from;
        from = done;
    }
    for (ptrdiff_t plane = 0; from != home && plane < planes_of(kind); plane++) {
        memcpy(home + plane * POCKET_STRIDE, from + plane * POCKET_STRIDE, (size_t)shape->words * sizeof *home);
    }
}

static void play_pocket(const pocket_shape *shape, const rule_logic *logic, pocket_cells *cells, int depth,
                        const pocket_plane *hits, uint64_t *fingerprints) {
    REQUIRE(depth >= 0 && depth <= MAX_DEPTH && (hits == NULL || logic->kind == LOGIC_EXTENDED));
    switch (logic->kind) {
    case LOGIC_LIFE:
        play_pocket_as(LOGIC_LIFE, shape, logic, cells, depth, hits, fingerprints);
        break;
    case LOGIC_LIFE_LIKE:
        play_pocket_as(LOGIC_LIFE_LIKE, shape, logic, cells, depth, hits, fingerprints);
        break;
    case LOGIC_EXTENDED:
        play_pocket_as(LOGIC_EXTENDED, shape, logic, cells, depth, hits, fingerprints);
        break;
    }
}

#endif
