/* The life of a stripe of panels, and its whole slots. */
#include "base/contract.h"
#include "base/numbers.h"
#include "grid/geometry/costs.h"
#include "grid/geometry/layout.h"
#include "grid/panels/calls.h"
#include "grid/panels/halos.h"
#include "grid/panels/slices.h"

#include <string.h>

static bool panels_accept(stripe_spec *spec, bool is_alone, int64_t shortest) {
    layout_plan_passes(spec, is_alone, shortest);
    return spec->width == WHOLE_ROWS && panels_suit(spec);
}

static size_t panels_halo_size(const stripe_spec *spec) {
    const panel_layout layout = panel_layout_of(spec);
    return panel_box_size(&layout, spec->max_depth);
}

static bool has_other_stripe(const stripe_spec *spec, side_id side) {
    return spec->rows < spec->grid_rows && has_halo(spec, side);
}

/* A thrifty game's two snapshots are one. Each probe of a survey is a short panel. */
static uint64_t panels_memory(const stripe_spec *spec, uint64_t landings) {
    const panel_layout layout = panel_layout_of(spec);
    const uint64_t slots = (uint64_t)(spec->slots - (spec->is_thrifty && spec->slots > SLOT_SNAPSHOT_B));
    const uint64_t boxes = 2UL * (has_other_stripe(spec, SIDE_ABOVE) + has_other_stripe(spec, SIDE_BELOW));
    uint64_t bytes = sizeof(panelled) + boxes * panels_halo_size(spec) + hits_memory(spec, &layout, landings) +
                     (uint64_t)layout.threads * (sizeof(panel_worker) + slices_memory(spec, &layout)) +
                     (uint64_t)min64(layout.threads, probes_for(spec->rows)) * cells_size(&layout, PROBE_ROWS);
    for (int64_t index = 0; index < layout.panels; index++) {
        bytes += sizeof(panel) + slots * cells_size(&layout, panel_top(&layout, index + 1) - panel_top(&layout, index));
    }
    return bytes;
}

static uint64_t panels_packing(const stripe_spec *spec) {
    return layout_packing(spec, panel_layout_of(spec).shape.tile);
}

static void panels_free(stripe *base) {
    panelled *const self = (panelled *)base;
    for (int64_t index = 0; self->panels != NULL && index < self->layout.panels; index++) {
        panel *const of = &self->panels[index];
        for (slot_id slot = SLOT_LIVE; slot < SLOTS; slot++) {
            panel_replace(self, of, slot, (panel_cells){0});
        }
        cells_free(&self->layout, of->spare, of->rows);
    }
    for (int thread = 0; self->workers != NULL && thread < self->layout.threads; thread++) {
        memory_free(self->workers[thread].storage);
    }
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        memory_free(self->outgoing[side]);
        memory_free(self->incoming[side]);
    }
    hits_free(&self->hits);
    memory_free(self->workers);
    memory_free(self->panels);
    omp_destroy_lock(&self->lock);
    memory_free(self);
}

static bool allocate_parts(panelled *self) {
    const stripe_spec *const spec = &self->base.spec;
    const panel_layout *const layout = &self->layout;
    self->workers = memory_aligned((uint64_t)layout->threads, sizeof *self->workers);
    if (self->workers == NULL) {
        return false;
    }
    memset(self->workers, 0, (size_t)layout->threads * sizeof *self->workers);
    self->panels = memory_zeroed((uint64_t)layout->panels, sizeof *self->panels);
    bool ok = self->panels != NULL && hits_create(&self->hits);
    for (int64_t index = 0; index < layout->panels && ok; index++) {
        self->panels[index].top = panel_top(layout, index);
        self->panels[index].rows = (int)(panel_top(layout, index + 1) - panel_top(layout, index));
    }
    for (int thread = 0; thread < layout->threads && ok; thread++) {
        ok = slices_equip(&self->workers[thread], spec, layout);
    }
    for (side_id side = SIDE_ABOVE; side < SIDES && ok; side++) {
        if (has_other_stripe(spec, side)) {
            self->outgoing[side] = memory_resize(NULL, panel_box_size(layout, spec->max_depth), 1);
            self->incoming[side] = memory_resize(NULL, panel_box_size(layout, spec->max_depth), 1);
            ok = self->outgoing[side] != NULL && self->incoming[side] != NULL;
        }
    }
    return ok;
}

static stripe *panels_create(const stripe_spec *spec) {
    REQUIRE(panels_can_play(spec));
    panelled *const self = memory_zeroed(1, sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->layout = panel_layout_of(spec);
    self->base = (stripe){.spec = *spec};
    self->base.spec.threads = self->layout.threads;
    self->offered_threads = spec->threads;
    self->budget = stripe_budget(spec);
    self->hits = (panel_hits){.spec = &self->base.spec, .layout = &self->layout};
    omp_init_lock(&self->lock);
    if (!allocate_parts(self)) {
        panels_free(&self->base);
        return NULL;
    }
    return &self->base;
}

static void panels_copy(stripe *base, slot_id to, slot_id from) {
    panelled *const self = (panelled *)base;
    for (panel *of = self->panels; of < self->panels + self->layout.panels; of++) {
        panel_replace(self, of, to, of->of_slot[from]);
    }
}

static bool panels_equal(const stripe *base, slot_id a, slot_id b) {
    const panelled *const self = (const panelled *)base;
    bool is_equal = true;
    for (const panel *of = self->panels; of < self->panels + self->layout.panels && is_equal; of++) {
        is_equal = cells_equal(&self->layout, of->of_slot[a], of->of_slot[b], of->rows);
    }
    return is_equal;
}

static bool panels_holds_apart(const stripe *base, slot_id a, slot_id b) {
    const panelled *const self = (const panelled *)base;
    bool is_apart = false;
    for (const panel *of = self->panels; of < self->panels + self->layout.panels; of++) {
        is_apart = is_apart || (of->of_slot[a].words != NULL && of->of_slot[a].words != of->of_slot[b].words);
    }
    return is_apart;
}

static bool panels_land(stripe *base, int thread, int step, const uint64_t *cells, int count) {
    return hits_add(&((panelled *)base)->hits, thread, step, cells, count);
}

const storage_table panel_storage = {
    .accept = panels_accept,
    .halo_size = panels_halo_size,
    .memory = panels_memory,
    .packing = panels_packing,
    .suits = panels_suit,
    .create = panels_create,
    .free = panels_free,
    .write = panels_write,
    .read = panels_read,
    .list = panels_list,
    .sow = panels_sow,
    .copy = panels_copy,
    .equal = panels_equal,
    .land = panels_land,
    .advance = panels_advance,
    .measure = panels_measure,
    .holds_apart = panels_holds_apart,
    .survey = panels_survey,
    .row_after = panels_row_after,
};
