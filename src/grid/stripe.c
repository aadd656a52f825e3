/* Checks each call's contract, and passes it on to the stripe's storage. */
#include "grid/stripe.h"

#include "base/contract.h"
#include "grid/layout.h"
#include "grid/storage.h"

#include <string.h>

bool stripe_spec_is_valid(const stripe_spec *spec) {
    const bool has_halos = has_halo(spec, SIDE_ABOVE) || has_halo(spec, SIDE_BELOW);
    const bool storage_fits = spec->pocket ? spec->rows == spec->grid_rows && fits_pocket(spec->rows, spec->cols)
                                           : !has_halos || spec->max_depth <= spec->rows;
    return spec->cols >= 1 && spec->cols <= GOL_MAX_SIDE && spec->grid_rows <= GOL_MAX_SIDE && spec->first_row >= 0 &&
           spec->rows >= 1 && spec->first_row + spec->rows <= spec->grid_rows && gol_rule_is_valid(spec->rule) &&
           (!spec->has_viruses || spec->rule.kind == GOL_RULE_EXTENDED) && spec->max_depth >= 1 &&
           spec->max_depth <= MAX_DEPTH && spec->slots >= 1 && spec->slots <= SLOTS && spec->threads >= 1 &&
           spec->kernel != NULL && storage_fits;
}

static const storage_table *storage_for(const stripe_spec *spec) {
    return spec->pocket ? &pocket_storage : &tiled_storage;
}

static bool has_slot(const stripe *self, slot_id slot) { return (int)slot < self->spec.slots; }

static bool owns(const stripe *self, const gol_rows *rows) {
    const stripe_spec *const spec = &self->spec;
    return rows->count >= 1 && rows->first >= spec->first_row &&
           rows->first + rows->count <= spec->first_row + spec->rows && rows->cols == spec->cols &&
           rows->planes == gol_rule_planes(spec->rule);
}

uint64_t stripe_memory(const stripe_spec *spec, uint64_t landings) {
    REQUIRE(stripe_spec_is_valid(spec));
    return storage_for(spec)->memory(spec, landings);
}

size_t stripe_halo_size(const stripe_spec *spec) {
    REQUIRE(stripe_spec_is_valid(spec));
    const tile_layout layout = layout_of(spec);
    return (size_t)(layout.strips * halo_words(&layout, spec->max_depth)) * sizeof(uint64_t);
}

uint64_t stripe_fingerprint_kind(const stripe_spec *spec) {
    return (uint64_t)(2 * FINGERPRINT_VERSION + spec->pocket) << 16 | storage_for(spec)->packing(spec);
}

stripe *stripe_create(const stripe_spec *spec) {
    REQUIRE(stripe_spec_is_valid(spec));
    stripe *const self = storage_for(spec)->create(spec);
    ENSURE(self == NULL || stripe_spec_is_valid(&self->spec));
    return self;
}

void stripe_free(stripe *self) {
    if (self != NULL) {
        self->storage->free(self);
    }
}

int stripe_threads(const stripe *self) { return self == NULL ? 1 : self->spec.threads; }

double stripe_updates(const stripe *self) { return self == NULL ? 0 : self->updates; }

bool stripe_write(stripe *self, slot_id slot, const gol_rows *rows) { return stripe_write_as(self, 0, slot, rows); }

bool stripe_write_as(stripe *self, int thread, slot_id slot, const gol_rows *rows) {
    REQUIRE(self != NULL && has_slot(self, slot) && owns(self, rows) && thread >= 0 && thread < self->spec.threads);
    return self->storage->write(self, thread, slot, rows);
}

bool stripe_read(const stripe *self, slot_id slot, const gol_rows *rows) {
    REQUIRE(self != NULL && has_slot(self, slot) && owns(self, rows));
    return self->storage->read(self, slot, rows);
}

bool stripe_sow(stripe *self, soup_recipe recipe) { return self == NULL || self->storage->sow(self, recipe); }

void stripe_copy(stripe *self, slot_id to, slot_id from) {
    if (self != NULL) {
        REQUIRE(has_slot(self, to) && has_slot(self, from) && to != from);
        self->storage->copy(self, to, from);
        ENSURE(stripe_equal(self, to, from));
    }
}

bool stripe_equal(const stripe *self, slot_id a, slot_id b) {
    REQUIRE(self == NULL || (has_slot(self, a) && has_slot(self, b)));
    return self == NULL || self->storage->equal(self, a, b);
}

bool stripe_land(stripe *self, const landing *landings, int64_t count) {
    for (int64_t i = 0; self != NULL && i < count; i++) {
        const landing where = landings[i];
        REQUIRE(self->spec.has_viruses && where.step >= 0 && where.step < self->spec.max_depth);
        REQUIRE(where.row >= 0 && where.row < self->spec.grid_rows && where.col >= 0 && where.col < self->spec.cols);
        if (!self->storage->land(self, where)) {
            return false;
        }
    }
    return true;
}

static void clear_sums(pass_sums *sums, measure_set measures) {
    for (; measures != 0; measures &= measures - 1) {
        memset(sums->of[__builtin_ctz(measures)], 0, sizeof sums->of[0]);
    }
}

bool stripe_advance(stripe *self, int depth, measure_set measures, const halo_link *link, pass_sums *sums) {
    if (self == NULL) {
        clear_sums(sums, measures);
        return true;
    }
    REQUIRE(depth >= 1 && depth <= self->spec.max_depth);
    REQUIRE((link != NULL) == (self->spec.rows < self->spec.grid_rows));
    return self->storage->advance(self, depth, measures, link, sums);
}

void stripe_measure(stripe *self, measure_set measures, pass_sums *sums) {
    if (self == NULL) {
        clear_sums(sums, measures);
    } else {
        self->storage->measure(self, measures, sums);
    }
}
