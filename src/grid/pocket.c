/* A whole grid of up to 64x64 cells in a few words, so that a file of thousands of games is not all set-up. */
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/storage.h"

#include <string.h>

/* Invariant: the bits of `cells` outside shape.own are 0; `hits` is all 0 unless `is_hit`. */
typedef struct pocket {
    stripe base;
    int planes;
    pocket_shape shape;
    pocket_cells cells[SLOTS];
    bool is_hit;
    pocket_plane hits[]; /* one for each step, if there are viruses */
} pocket;

static uint64_t pocket_memory(const stripe_spec *spec, uint64_t landings) {
    (void)landings;
    return sizeof(pocket) + (spec->has_viruses ? MAX_DEPTH * sizeof(pocket_plane) : 0);
}

static void set_shape(pocket_shape *shape, const stripe_spec *spec) {
    const int rows = (int)spec->rows;
    shape->cols = (int)spec->cols;
    shape->wrap = spec->wrap;
    /* Full words only, so that the last row sits where a torus looks for it. */
    shape->rows_per_word = 64 / shape->cols;
    while (rows % shape->rows_per_word != 0) {
        shape->rows_per_word--;
    }
    shape->words = rows / shape->rows_per_word;
    for (int i = 0; i < shape->rows_per_word; i++) {
        shape->first_cols |= UINT64_C(1) << i * shape->cols;
    }
    for (int word = 0; word < shape->words; word++) {
        shape->own.word[POCKET_PAD + word] = low_bits((int64_t)shape->rows_per_word * shape->cols);
    }
}

static stripe *pocket_create(const stripe_spec *spec) {
    pocket *const self = memory_zeroed(1, pocket_memory(spec, 0));
    if (self == NULL) {
        return NULL;
    }
    self->base = (stripe){&pocket_storage, *spec, logic_of(spec->rule)};
    self->base.spec.threads = 1;
    self->planes = gol_rule_planes(spec->rule);
    set_shape(&self->shape, spec);
    return &self->base;
}

static void pocket_free(stripe *base) { memory_free(base); }

/* Where a row starts. */
typedef struct row_place {
    int word, bit;
} row_place;

static row_place place_of(const pocket_shape *shape, int64_t row) {
    return (row_place){POCKET_PAD + (int)row % shape->words, (int)row / shape->words * shape->cols};
}

/* Post: place_of the row below, without its divisions. */
static row_place place_below(const pocket_shape *shape, row_place place) {
    return place.word + 1 < POCKET_PAD + shape->words ? (row_place){place.word + 1, place.bit}
                                                      : (row_place){POCKET_PAD, place.bit + shape->cols};
}

static bool pocket_write(stripe *base, int thread, slot_id slot, const gol_rows *rows) {
    (void)thread;
    pocket *const self = (pocket *)base;
    const uint64_t row_mask = low_bits(rows->cols);
    row_place place = place_of(&self->shape, rows->first);
    for (int64_t row = 0; row < rows->count; row++, place = place_below(&self->shape, place)) {
        const uint64_t *bits = gol_rows_plane(rows, row, 0);
        uint64_t encoded[MAX_PLANES];
        if (self->planes > 1) {
            memcpy(encoded, bits, sizeof encoded);
            base->spec.kernel->encode(encoded, 1, 1);
            bits = encoded;
        }
        for (int plane = 0; plane < self->planes; plane++) {
            uint64_t *const word = &self->cells[slot].plane[plane].word[place.word];
            *word = (*word & ~(row_mask << place.bit)) | (bits[plane] & row_mask) << place.bit;
        }
    }
    return true;
}

static bool pocket_read(const stripe *base, slot_id slot, const gol_rows *rows) {
    const pocket *const self = (const pocket *)base;
    const uint64_t row_mask = low_bits(rows->cols);
    row_place place = place_of(&self->shape, rows->first);
    for (int64_t row = 0; row < rows->count; row++, place = place_below(&self->shape, place)) {
        uint64_t *const bits = gol_rows_plane(rows, row, 0);
        for (int plane = 0; plane < self->planes; plane++) {
            bits[plane] = self->cells[slot].plane[plane].word[place.word] >> place.bit & row_mask;
        }
        if (self->planes > 1) {
            base->spec.kernel->decode(bits, 1, 1);
        }
    }
    return true;
}

static bool pocket_sow(stripe *base, soup_recipe recipe) {
    const int planes = ((pocket *)base)->planes;
    plain_tile plain;
    uint64_t words[TILE_ROWS * MAX_PLANES];
    for (int64_t first = 0; first < base->spec.rows; first += TILE_ROWS) {
        const gol_rows rows = {first, min64(TILE_ROWS, base->spec.rows - first), base->spec.cols, planes, words};
        base->spec.kernel->sow(recipe, planes, first, 0, 1, &plain);
        for (int64_t row = 0; row < rows.count; row++) {
            for (int plane = 0; plane < planes; plane++) {
                *gol_rows_plane(&rows, row, plane) = plain.word[plane][0][row];
            }
        }
        (void)pocket_write(base, 0, SLOT_LIVE, &rows);
    }
    return true;
}

static size_t plane_bytes(const pocket *self) { return (size_t)self->shape.words * sizeof(uint64_t); }

static void pocket_copy(stripe *base, slot_id to, slot_id from) {
    pocket *const self = (pocket *)base;
    for (int plane = 0; plane < self->planes; plane++) {
        memcpy(self->cells[to].plane[plane].word + POCKET_PAD, self->cells[from].plane[plane].word + POCKET_PAD,
               plane_bytes(self));
    }
}

static bool pocket_equal(const stripe *base, slot_id a, slot_id b) {
    const pocket *const self = (const pocket *)base;
    for (int plane = 0; plane < self->planes; plane++) {
        if (memcmp(self->cells[a].plane[plane].word + POCKET_PAD, self->cells[b].plane[plane].word + POCKET_PAD,
                   plane_bytes(self)) != 0) {
            return false;
        }
    }
    return true;
}

static bool pocket_land(stripe *base, landing where) {
    pocket *const self = (pocket *)base;
    const row_place place = place_of(&self->shape, where.row);
    self->hits[where.step].word[place.word] |= UINT64_C(1) << (place.bit + where.col);
    self->is_hit = true;
    return true;
}

static void count_cells(const pocket *self, int step, pass_sums *sums) {
    const pocket_plane *const plane = self->cells[SLOT_LIVE].plane;
    uint64_t counts[TALLIES] = {0};
    for (int word = POCKET_PAD; word < POCKET_PAD + self->shape.words; word++) {
        for (int tally = 0; tally < (self->planes > 1 ? TALLIES : 1); tally++) {
            counts[tally] += (uint64_t)__builtin_popcountll(TALLIED(
                tally, plane[PLANE_LIVING].word[word], plane[PLANE_LATE].word[word], plane[PLANE_ODD].word[word]));
        }
    }
    for (int tally = 0; tally < TALLIES; tally++) {
        sums->of[MEASURE_TALLY + tally][step] = counts[tally];
    }
}

static void play_steps(pocket *self, int first_step, int depth, pass_sums *sums) {
    self->base.spec.kernel->play_pocket(&self->shape, &self->base.logic, &self->cells[SLOT_LIVE], depth,
                                        self->is_hit ? self->hits + first_step : NULL,
                                        sums->of[MEASURE_FINGERPRINT] + first_step);
}

static bool pocket_advance(stripe *base, int depth, measure_set measures, const halo_link *link, pass_sums *sums) {
    (void)link;
    pocket *const self = (pocket *)base;
    if (is_asked(measures, MEASURE_TALLY)) {
        for (int step = 0; step < depth; step++) {
            play_steps(self, step, 1, sums);
            count_cells(self, step, sums);
        }
    } else {
        play_steps(self, 0, depth, sums);
    }
    if (self->is_hit) {
        memset(self->hits, 0, (size_t)depth * sizeof *self->hits);
        self->is_hit = false;
    }
    return true;
}

static void pocket_measure(stripe *base, measure_set measures, pass_sums *sums) {
    pocket *const self = (pocket *)base;
    play_steps(self, 0, 0, sums);
    if (is_asked(measures, MEASURE_TALLY)) {
        count_cells(self, 0, sums);
    }
}

const storage_table pocket_storage = {
    .memory = pocket_memory,
    .create = pocket_create,
    .free = pocket_free,
    .write = pocket_write,
    .read = pocket_read,
    .sow = pocket_sow,
    .copy = pocket_copy,
    .equal = pocket_equal,
    .land = pocket_land,
    .advance = pocket_advance,
    .measure = pocket_measure,
};
