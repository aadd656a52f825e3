#include "grid/tiled/tiles.h"

#include "base/contract.h"

bool tiled_is_valid(const tiled *self) {
    const stripe_spec *const spec = &self->base.spec;
    for (int slot = 0; slot < SLOTS; slot++) {
        if ((self->table[slot] != NULL) != (slot < spec->slots)) {
            return false;
        }
    }
    return stripe_spec_is_valid(spec) && spec->threads == self->layout.threads && self->pool != NULL &&
           self->memory.depth >= 0 && self->memory.depth <= spec->max_depth;
}

const uint64_t *tile_to_read(const tiled *self, int64_t tile_row, int64_t tile_col) {
    const tile_layout *const layout = &self->layout;
    if (tile_col < 0 || tile_col >= layout->tile_cols) {
        return self->dead_tile;
    }
    const uint64_t *tile = NULL;
    if (self->halos.are_current && (tile_row < 0 || tile_row >= layout->tile_rows - 1)) {
        tile = halos_ghost(&self->halos, layout, tile_row, tile_col);
    }
    if (tile == NULL && tile_row >= 0 && tile_row < layout->tile_rows) {
        tile = self->table[SLOT_LIVE][tile_index(layout, tile_row, tile_col)];
    }
    return tile != NULL ? tile : self->dead_tile;
}

/* A tile is only ever shared with the same place in another slot, so no reference count is needed. */
void tiled_replace(tiled *self, int thread, slot_id slot, int64_t index, uint64_t *tile) {
    REQUIRE(index >= 0 && index < tile_count(&self->layout));
    uint64_t *const old = self->table[slot][index];
    if (old == tile) {
        return;
    }
    self->table[slot][index] = tile;
    bool is_used = old == NULL;
    for (int other = 0; other < self->base.spec.slots; other++) {
        is_used = is_used || self->table[other][index] == old;
    }
    if (!is_used) {
        pool_give(self->pool, thread, old);
    }
}
