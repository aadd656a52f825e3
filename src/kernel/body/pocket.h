/* Generations of a grid so small that a tile would be mostly margin. Its rows are packed several to a word. */
#ifndef GOL_KERNEL_BODY_POCKET_H
#define GOL_KERNEL_BODY_POCKET_H

#include "kernel/body/rules.h"

/* How a word's rows lie, as masks and shifts. */
typedef struct packed_rows {
    vec first, last; /* the bits of their first and last columns */
    int span;        /* from a row's first column to its last */
    int others;      /* from the word's first row to its last */
} packed_rows;

SPECIALISED vec from_west(bool wrap, packed_rows rows, vec bits) {
    return (bits << 1 & ~rows.first) | (wrap ? bits >> rows.span & rows.first : splat(0));
}

SPECIALISED vec from_east(bool wrap, packed_rows rows, vec bits) {
    return (bits >> 1 & ~rows.last) | (wrap ? bits << rows.span & rows.last : splat(0));
}

SPECIALISED line line_beside(bool west, bool wrap, packed_rows rows, line sums) {
    vec bits[4] = {sums.living.ones, sums.living.twos, sums.old.ones, sums.old.twos};
    for (int i = 0; i < 4; i++) {
        bits[i] = west ? from_west(wrap, rows, bits[i]) : from_east(wrap, rows, bits[i]);
    }
    return (line){{bits[0], bits[1]}, {bits[2], bits[3]}};
}

/* Post: the next cells of a vector of words, given the vectors before and after it. */
SPECIALISED cell_vector next_words(logic_kind kind, bool wrap, working_rule *rule, packed_rows rows, cell_vector before,
                                   cell_vector centre, cell_vector after) {
    for (int plane = 0; plane < planes_of(kind); plane++) {
        before.plane[plane] = lanes_before(before.plane[plane], centre.plane[plane]);
        after.plane[plane] = lanes_after(centre.plane[plane], after.plane[plane]);
    }
    const line middle = add_line(before, after, centre);
    return next_cells(kind, rule, middle, line_beside(true, wrap, rows, middle), line_beside(false, wrap, rows, middle),
                      centre);
}

SPECIALISED void step_pocket(logic_kind kind, bool wrap, working_rule *rule, const pocket_shape *shape, int words,
                             uint64_t *cells, const uint64_t *hits) {
    const int span = shape->cols - 1;
    const packed_rows rows = {splat(shape->first_cols), splat(shape->first_cols << span), span,
                              (shape->rows_per_word - 1) * shape->cols};
    /* The rows above those of the first word are those of the last word, one place along; and the other way round.
     * A place is two shifts, since a row may be 64 bits wide. */
    cell_vector centre = get_cells(kind, cells, words);
    cell_vector before = get_cells(kind, cells + words - LANES, words);
    cell_vector beyond = centre;
    for (int plane = 0; plane < planes_of(kind); plane++) {
        const vec first = centre.plane[plane];
        const vec last = before.plane[plane];
        before.plane[plane] = last << 1 << span | (wrap ? last >> rows.others : splat(0));
        beyond.plane[plane] = first >> 1 >> span | (wrap ? first << rows.others : splat(0));
    }
    for (int word = 0; word < words; word += LANES) {
        const cell_vector after = word + LANES < words ? get_cells(kind, cells + word + LANES, words) : beyond;
        cell_vector next = next_words(kind, wrap, rule, rows, before, centre, after);
        const vec hit = kind == LOGIC_EXTENDED && hits != NULL ? get(hits + word) : splat(0);
        for (int plane = 0; plane < planes_of(kind); plane++) {
            const vec bits = next.plane[plane] & get(shape->own + word);
            next.plane[plane] = infection_sets(plane) ? bits | hit : bits & ~hit;
        }
        put_cells(kind, cells + word, words, next);
        before = centre;
        centre = after;
    }
}

/* The sum of each word's 128-bit product with a key of its own, folded. */
SPECIALISED uint64_t fingerprint_words(const uint64_t *words, int count) {
    __extension__ typedef unsigned __int128 wide;
    uint64_t hash = 0;
    for (int word = 0; word < count; word++) {
        const wide product = (wide)words[word] * (UINT64_C(0x9E3779B97F4A7C15) * (uint64_t)(word * word + word + 1) ^
                                                  UINT64_C(0x2545F4914F6CDD1C));
        hash += (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return hash;
}

SPECIALISED void play_words(logic_kind kind, bool wrap, int words, const rule_logic *logic,
                            const pocket_shape *shared_shape, uint64_t *cells, int depth, const uint64_t *hits,
                            uint64_t *fingerprints) {
    working_rule rule = start_rule(logic);
    const pocket_shape shape = *shared_shape; /* a copy, which no store to the cells can change */
    for (ptrdiff_t step = 0; step < depth; step++) {
        step_pocket(kind, wrap, &rule, &shape, words, cells, hits != NULL ? hits + step * words : NULL);
        fingerprints[step] = fingerprint_words(cells, planes_of(kind) * words);
    }
}

/* Life in a single vector stays in a register. It is hashed afterwards, so that each generation waits only for the
 * logic of the one before. */
static void play_vector(const rule_logic *logic, const pocket_shape *shared_shape, uint64_t *cells, int depth,
                        uint64_t *fingerprints) {
    working_rule rule = start_rule(logic);
    const pocket_shape shape = *shared_shape;
    uint64_t generations[MAX_DEPTH][LANES];
    uint64_t held[LANES];
    put(held, get(cells));
    for (int step = 0; step < depth; step++) {
        step_pocket(LOGIC_LIFE, false, &rule, &shape, LANES, held, NULL);
        put(generations[step], get(held));
    }
    put(cells, get(held));
    for (int step = 0; step < depth; step++) {
        fingerprints[step] = fingerprint_words(generations[step], LANES);
    }
}

static void play_pocket(const pocket_shape *shape, const rule_logic *logic, uint64_t *cells, int depth,
                        const uint64_t *hits, uint64_t *fingerprints) {
    REQUIRE(depth >= 0 && depth <= MAX_DEPTH && shape->words % LANES == 0);
    REQUIRE(hits == NULL || logic->kind == LOGIC_EXTENDED);
    const int words = shape->words;
    if (depth == 0) {
        fingerprints[0] = fingerprint_words(cells, planes_of(logic->kind) * words);
    } else if (logic->kind == LOGIC_EXTENDED) {
        play_words(LOGIC_EXTENDED, shape->wrap, words, logic, shape, cells, depth, hits, fingerprints);
    } else if (logic->kind == LOGIC_LIFE_LIKE) {
        play_words(LOGIC_LIFE_LIKE, shape->wrap, words, logic, shape, cells, depth, NULL, fingerprints);
    } else if (shape->wrap) {
        play_words(LOGIC_LIFE, true, words, logic, shape, cells, depth, NULL, fingerprints);
    } else if (words > LANES) {
        play_words(LOGIC_LIFE, false, words, logic, shape, cells, depth, NULL, fingerprints);
    } else {
        play_vector(logic, shape, cells, depth, fingerprints);
    }
}

#endif
