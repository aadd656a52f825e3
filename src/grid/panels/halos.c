#include "grid/panels/halos.h"

#include "base/numbers.h"

#include <string.h>

size_t panel_box_size(const panel_layout *layout, int depth) {
    return (size_t)(depth * panel_row_words(layout)) * sizeof(uint64_t);
}

static int64_t outermost(const panelled *self, side_id side) {
    return side == SIDE_ABOVE ? 0 : self->layout.panels - 1;
}

static bool has_box(const panelled *self, int64_t index, side_id side) {
    return index == outermost(self, side) && self->incoming[side] != NULL;
}

bool panel_is_outer(const panelled *self, int64_t index) {
    return has_box(self, index, SIDE_ABOVE) || has_box(self, index, SIDE_BELOW);
}

/* The rows that the neighbour on that side borrows. */
static row_span rows_lent(const panel *of, side_id side, int depth) {
    return side == SIDE_ABOVE ? (row_span){0, depth} : (row_span){of->rows - depth, of->rows};
}

static row_span rows_borrowed(const panel *of, side_id side, int depth) {
    return side == SIDE_ABOVE ? (row_span){-depth, 0} : (row_span){of->rows, of->rows + depth};
}

static int64_t part_words(const panel_layout *layout, int depth) {
    return (int64_t)layout->shape.tile.planes * layout->shape.tile.words * depth;
}

halo_buffers panels_pack(const panelled *self, int depth) {
    const panel_layout *const layout = &self->layout;
    halo_buffers buffers = {0};
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        const panel *const of = &self->panels[outermost(self, side)];
        const panel_cells cells = of->of_slot[SLOT_LIVE];
        if (self->outgoing[side] == NULL) {
            continue;
        }
        buffers.outgoing[side] = self->outgoing[side];
        buffers.incoming[side] = self->incoming[side];
        buffers.size[side] = panel_box_size(layout, depth);
        if (cells.words == NULL) {
            memset(self->outgoing[side], 0, buffers.size[side]);
        }
        for (int64_t tile_col = 0; tile_col < layout->tile_cols && cells.words != NULL; tile_col++) {
            cells_get_tile(layout, cells, tile_col, rows_lent(of, side, depth),
                           self->outgoing[side] + tile_col * part_words(layout, depth), depth);
        }
    }
    return buffers;
}

void panel_borrow(const panelled *self, int64_t index, int depth) {
    const panel *const of = &self->panels[index];
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        if (index != outermost(self, side) || (self->base.spec.wrap && !has_box(self, index, side))) {
            const panel *const lender =
                &self->panels[modulo(index + (side == SIDE_ABOVE ? -1 : 1), self->layout.panels)];
            cells_copy_rows(&self->layout, of->of_slot[SLOT_LIVE], rows_borrowed(of, side, depth).first, lender->before,
                            rows_lent(lender, side == SIDE_ABOVE ? SIDE_BELOW : SIDE_ABOVE, depth).first, depth);
        }
    }
}

void panels_unpack(const panelled *self, int depth) {
    const panel_layout *const layout = &self->layout;
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        const panel *const of = &self->panels[outermost(self, side)];
        for (int64_t tile_col = 0; tile_col < layout->tile_cols && self->incoming[side] != NULL; tile_col++) {
            cells_put_tile(layout, of->of_slot[SLOT_LIVE], tile_col, rows_borrowed(of, side, depth),
                           self->incoming[side] + tile_col * part_words(layout, depth), depth);
        }
    }
}
