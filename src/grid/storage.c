/* The calls of grid/stripe.h: each checks its contract, and goes on to the stripe's storage. */
#include "grid/stripe.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/region.h"
#include "grid/storage.h"

#include <string.h>

enum { PACKING_BITS = 17 };

bool stripe_spec_is_valid(const stripe_spec *spec) {
    return spec->cols >= 1 && spec->cols <= MAX_STRIPE_SIDE && spec->grid_rows <= MAX_STRIPE_SIDE &&
           spec->width < WIDTH_CHOICES && (spec->width == WHOLE_ROWS) == (spec->storage == &panel_storage) &&
           spec->first_row >= 0 && spec->rows >= 1 && spec->first_row + spec->rows <= spec->grid_rows &&
           (spec->viruses == 0 || spec->rule->infected_state != 0) && spec->max_depth >= 1 &&
           spec->max_depth <= MAX_DEPTH && spec->slots >= 1 && spec->slots <= SLOTS && spec->threads >= 1 &&
           spec->kernel != NULL && spec->storage != NULL;
}

/* In the order in which they are asked. The last declines nothing. */
static const storage_table *const storages[] = {&medium_storage, &small_storage, &fine_storage, &panel_storage,
                                                &tiled_storage};
enum { STORAGES = sizeof storages / sizeof storages[0] };

static void choose_from(int first, stripe_spec *spec, bool is_alone, int64_t shortest) {
    for (int i = first; i < STORAGES; i++) {
        if (storages[i]->accept(spec, is_alone, shortest)) {
            spec->storage = storages[i];
            spec->width = storages[i] != &panel_storage && spec->width == WHOLE_ROWS ? WIDEST_TILES : spec->width;
            return;
        }
    }
}

void stripe_choose_storage(stripe_spec *spec, bool is_alone, int64_t shortest) {
    choose_from(0, spec, is_alone, shortest);
}

stripe_spec stripe_spec_fallback(const stripe_spec *spec) {
    REQUIRE(spec->rows == spec->grid_rows && !stripe_can_rearrange(spec));
    int own = 0;
    while (own < STORAGES && storages[own] != spec->storage) {
        own++;
    }
    stripe_spec other = *spec;
    other.is_slight = false;
    choose_from(own + 1, &other, true, other.rows);
    return other;
}

/* A few rows or cells are no sample, and fine tiles give their fingerprints for next to nothing. */
bool stripe_has_sample(const stripe_spec *spec) {
    return spec->storage == &medium_storage ? spec->grid_rows * spec->cols > FEW_CELLS
                                            : spec->grid_rows > SMALL_SIDE && spec->storage != &fine_storage;
}

int64_t block_rows_for(int64_t cols, int planes, int64_t rows) {
    const int64_t row_words = gol_row_words(cols) * planes;
    /* Small games, which are many, are spared the division. */
    return rows <= 2L * SMALL_SIDE && row_words <= MAX_PLANES
               ? rows
               : min64(max64(BLOCK_WORDS / TILE_ROWS / row_words, 1) * TILE_ROWS, rows);
}

static bool has_slot(const stripe *self, slot_id slot) { return (int)slot < self->spec.slots; }

static bool owns(const stripe *self, gol_region where, int64_t overhang) {
    const stripe_spec *const spec = &self->spec;
    return where.rows >= 1 && where.row >= spec->first_row && where.row + where.rows <= spec->first_row + spec->rows &&
           where.cols >= 1 && where.col >= -overhang && where.col + where.cols <= spec->cols + overhang;
}

gol_region stripe_clip(const stripe_spec *spec, gol_region region) {
    return region_overlap(region, (gol_region){spec->first_row, 0, spec->rows, spec->cols});
}

uint64_t stripe_memory(const stripe_spec *spec, uint64_t landings) {
    REQUIRE(stripe_spec_is_valid(spec));
    return spec->storage->memory(spec, landings);
}

size_t stripe_halo_size(const stripe_spec *spec) {
    REQUIRE(stripe_spec_is_valid(spec));
    return spec->storage->halo_size(spec);
}

uint64_t stripe_fingerprint_kind(const stripe_spec *spec) {
    return (uint64_t)FINGERPRINT_VERSION << PACKING_BITS | spec->storage->packing(spec);
}

kept_keys stripe_adopt_keys(stripe_spec *spec, uint64_t kind) {
    const uint64_t version = kind >> PACKING_BITS;
    const uint64_t packing = kind & low_bits(PACKING_BITS);
    const bool had_fallback =
        (spec->storage == &fine_storage || spec->storage == &medium_storage) && spec->storage->packing(spec) != packing;
    stripe_spec other = had_fallback ? stripe_spec_fallback(spec) : *spec;
    const bool may_count = other.samples_by_count;
    const int tries = stripe_can_rearrange(&other) ? 2 * WIDTH_CHOICES : 0;
    for (int tried = 0; tried < tries && other.storage->packing(&other) != packing; tried++) {
        other.samples_by_count = may_count && tried % 2 == 0;
        other = stripe_spec_in_width(&other, (width_choice)(tried / 2));
    }
    if (other.storage->packing(&other) != packing || version < SAMPLE_VERSION || version > FINGERPRINT_VERSION) {
        return KEPT_NONE;
    }
    *spec = other;
    return version == FINGERPRINT_VERSION ? KEPT_ALL : KEPT_SAMPLES;
}

unsigned recode_cell(const stripe_spec *spec, unsigned bits, bool to_logic) {
    uint64_t cell[MAX_PLANES];
    for (int plane = 0; plane < MAX_PLANES; plane++) {
        cell[plane] = bits >> plane & 1;
    }
    (to_logic ? spec->kernel->encode : spec->kernel->decode)(spec->rule->logic.kind, cell, 1, 1);
    unsigned recoded = 0;
    for (int plane = 0; plane < MAX_PLANES; plane++) {
        recoded |= (unsigned)(cell[plane] & 1) << plane;
    }
    return recoded;
}

stripe *stripe_create(const stripe_spec *spec) {
    REQUIRE(stripe_spec_is_valid(spec));
    stripe *const self = spec->storage->create(spec);
    if (self != NULL && spec->viruses > 0) {
        self->infected_planes = recode_cell(spec, spec->rule->infected_state, true);
    }
    ENSURE(self == NULL || stripe_spec_is_valid(&self->spec));
    return self;
}

void stripe_free(stripe *self) {
    if (self != NULL) {
        self->spec.storage->free(self);
    }
}

int stripe_threads(const stripe *self) { return self == NULL ? 1 : self->spec.threads; }

int stripe_most_threads(const stripe *self, int offered) {
    if (self == NULL || self->spec.storage != &medium_storage) {
        return stripe_threads(self);
    }
    stripe_spec other = stripe_spec_fallback(&self->spec);
    other.threads = offered;
    return other.storage->threads != NULL ? other.storage->threads(&other) : 1;
}

double stripe_updates(const stripe *self) { return self == NULL ? 0 : self->updates; }

void stripe_add_updates(stripe *self, double updates) {
    if (self != NULL) {
        self->updates += updates;
    }
}

bool stripe_write(stripe *self, int thread, slot_id slot, gol_region where, const uint64_t *words) {
    REQUIRE(self != NULL && has_slot(self, slot) && owns(self, where, 0) && thread >= 0 && thread < self->spec.threads);
    return self->spec.storage->write(self, thread, slot, where, words);
}

bool stripe_read(const stripe *self, slot_id slot, gol_region where, uint64_t *words) {
    REQUIRE(self != NULL && has_slot(self, slot) && owns(self, where, 63));
    return self->spec.storage->read(self, slot, where, words);
}

bool stripe_list(const stripe *self, slot_id slot, gol_region within, patch_list *list) {
    REQUIRE((self == NULL || has_slot(self, slot)) && list->count == 0);
    return self == NULL || stripe_clip(&self->spec, within).rows == 0 ||
           self->spec.storage->list(self, slot, within, list);
}

bool list_as_one_patch(const stripe *self, slot_id slot, gol_region within, patch_list *list) {
    (void)slot;
    if (!RESERVE(list->patches, list->capacity, 1)) {
        return false;
    }
    list->patches[list->count++] = (gol_patch){{0, 0, within.rows, within.cols}, self->spec.rule->planes, NULL};
    return true;
}

bool stripe_sow(stripe *self, soup_recipe recipe, gol_region where) {
    return self == NULL || self->spec.storage->sow(self, recipe, where);
}

void stripe_copy(stripe *self, slot_id to, slot_id from) {
    if (self != NULL) {
        REQUIRE(has_slot(self, to) && has_slot(self, from) && to != from);
        self->spec.storage->copy(self, to, from);
        ENSURE(stripe_equal(self, to, from));
    }
}

bool stripe_equal(const stripe *self, slot_id a, slot_id b) {
    REQUIRE(self == NULL || (has_slot(self, a) && has_slot(self, b)));
    return self == NULL || self->spec.storage->equal(self, a, b);
}

bool stripe_holds_apart(const stripe *self, slot_id a, slot_id b) {
    REQUIRE(self == NULL || (stripe_can_rearrange(&self->spec) && has_slot(self, a) && has_slot(self, b)));
    return self != NULL && self->spec.storage->holds_apart(self, a, b);
}

bool stripe_land(stripe *self, int thread, int step, const uint64_t *cells, int count) {
    if (self == NULL) {
        return true;
    }
    REQUIRE(self->spec.viruses > 0 && thread < self->spec.threads && step < self->spec.max_depth &&
            count <= LANDINGS_AT_ONCE);
    for (int i = 0; i < count; i++) {
        REQUIRE((int64_t)(cells[i] & UINT32_MAX) < self->spec.grid_rows && (int64_t)(cells[i] >> 32) < self->spec.cols);
    }
    return self->spec.storage->land(self, thread, step, cells, count);
}

static void clear_sums(pass_sums *sums, measure_set measures) {
    EACH_MEASURE (measure, measures) {
        memset(sums->of[measure], 0, sizeof sums->of[0]);
    }
}

bool stripe_advance(stripe *self, int depth, measure_set measures, const halo_link *link, pass_sums *sums) {
    if (self == NULL) {
        clear_sums(sums, measures);
        return true;
    }
    REQUIRE(depth >= 1 && depth <= self->spec.max_depth);
    REQUIRE((link != NULL) == (self->spec.rows < self->spec.grid_rows));
    return self->spec.storage->advance(self, depth, measures, link, sums);
}

void stripe_measure(stripe *self, measure_set measures, pass_sums *sums) {
    clear_sums(sums, measures);
    if (self != NULL) {
        self->spec.storage->measure(self, measures, sums);
    }
}

bool stripe_is_outgrown(const stripe *self, int threads) {
    return self != NULL && self->spec.storage->is_outgrown != NULL && self->spec.storage->is_outgrown(self, threads);
}

bool stripe_can_rearrange(const stripe_spec *spec) { return spec->storage->survey != NULL; }

stripe_spec stripe_spec_in_width(const stripe_spec *spec, width_choice width) {
    REQUIRE(stripe_can_rearrange(spec) && width < WIDTH_CHOICES);
    const bool has_panels = width == WHOLE_ROWS && panel_storage.suits(spec);
    stripe_spec other = *spec;
    other.storage = has_panels ? &panel_storage : &tiled_storage;
    other.width = has_panels || width < WIDEST_TILES ? width : WIDEST_TILES;
    return other;
}

bool stripe_can_inherit(const stripe_spec *spec, const stripe_spec *old) {
    return spec->storage == old->storage && spec->width == old->width && spec->storage->inherit != NULL;
}

bool stripe_inherit(stripe *self, const stripe *old) {
    if (self == NULL) {
        return true;
    }
    REQUIRE(stripe_can_inherit(&self->spec, &old->spec) &&
            (self->spec.first_row - old->spec.first_row) % TILE_ROWS == 0);
    return self->spec.storage->inherit(self, old);
}

stripe_survey stripe_take_survey(const stripe *self) {
    stripe_survey survey = {0};
    if (self != NULL) {
        REQUIRE(stripe_can_rearrange(&self->spec));
        self->spec.storage->survey(self, &survey);
    }
    return survey;
}

int64_t stripe_row_after(const stripe *self, double share) {
    REQUIRE(self != NULL && stripe_can_rearrange(&self->spec));
    return self->spec.storage->row_after(self, share);
}
