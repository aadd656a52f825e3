#include "grid/tiled/halo.h"

#include "base/contract.h"
#include "base/memory.h"
#include "grid/storage.h"

#include <string.h>

enum { BUFFERS_PER_SIDE = 3 };
static const int64_t ghost_rows[SIDES] = {[SIDE_ABOVE] = 1, [SIDE_BELOW] = 2};

static uint64_t buffer_words(const tile_layout *layout, int depth) {
    return (uint64_t)(layout->tile_cols * halo_words(layout, depth));
}

static uint64_t ghost_words(const tile_layout *layout, side_id side) {
    return (uint64_t)(ghost_rows[side] * layout->tile_cols * tile_size(layout->shape));
}

uint64_t halos_memory(const stripe_spec *spec, const tile_layout *layout) {
    uint64_t words = 0;
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        if (has_halo(spec, side)) {
            words += BUFFERS_PER_SIDE * buffer_words(layout, spec->max_depth) + ghost_words(layout, side);
        }
    }
    return words * sizeof(uint64_t);
}

bool halos_create(stripe_halos *halos, const stripe_spec *spec, const tile_layout *layout) {
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        if (!has_halo(spec, side)) {
            continue;
        }
        halos->outgoing[side] = memory_zeroed(buffer_words(layout, spec->max_depth), sizeof(uint64_t));
        halos->incoming[side] = memory_zeroed(buffer_words(layout, spec->max_depth), sizeof(uint64_t));
        halos->previous[side] = memory_zeroed(buffer_words(layout, spec->max_depth), sizeof(uint64_t));
        halos->ghosts[side] = memory_zeroed(ghost_words(layout, side), sizeof(uint64_t));
        if (halos->outgoing[side] == NULL || halos->incoming[side] == NULL || halos->previous[side] == NULL ||
            halos->ghosts[side] == NULL) {
            return false;
        }
    }
    return true;
}

void halos_free(stripe_halos *halos) {
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        memory_free(halos->outgoing[side]);
        memory_free(halos->incoming[side]);
        memory_free(halos->previous[side]);
        memory_free(halos->ghosts[side]);
    }
}

void halos_forget(stripe_halos *halos, const tile_layout *layout, int depth) {
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        if (halos->previous[side] != NULL) {
            memset(halos->previous[side], 0, buffer_words(layout, depth) * sizeof(uint64_t));
        }
    }
}

static int64_t word_columns(const tile_layout *layout) { return halo_words(layout, 1); }

static void pack_rows(const tile_layout *layout, uint64_t *const *table, int64_t first, int depth, uint64_t *halo) {
    for (int64_t tile_col = 0; tile_col < layout->tile_cols; tile_col++, halo += halo_words(layout, depth)) {
        for (int64_t row = first; row < first + depth; row++) {
            const uint64_t *const tile = table[tile_index(layout, row / TILE_ROWS, tile_col)];
            for (int64_t column = 0; column < word_columns(layout); column++) {
                halo[column * depth + row - first] = tile != NULL ? tile[column * TILE_ROWS + row % TILE_ROWS] : 0;
            }
        }
    }
}

halo_buffers halos_offer(stripe_halos *halos, const tile_layout *layout, uint64_t *const *table, int depth) {
    halo_buffers buffers = {.size = buffer_words(layout, depth) * sizeof(uint64_t)};
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        if (halos->outgoing[side] != NULL) {
            REQUIRE(depth <= layout->rows);
            pack_rows(layout, table, side == SIDE_ABOVE ? 0 : layout->rows - depth, depth, halos->outgoing[side]);
            buffers.outgoing[side] = halos->outgoing[side];
            buffers.incoming[side] = halos->incoming[side];
        }
    }
    return buffers;
}

/* Writes one tile column's halo into its ghosts, from row `first` of the upper one on. */
static void unpack_rows(const tile_layout *layout, const uint64_t *halo, int64_t first, int depth, uint64_t *ghost) {
    for (int64_t row = first; row < first + depth; row++) {
        uint64_t *const tile = ghost + row / TILE_ROWS * layout->tile_cols * tile_size(layout->shape);
        for (int64_t column = 0; column < word_columns(layout); column++) {
            tile[column * TILE_ROWS + row % TILE_ROWS] = halo[column * depth + row - first];
        }
    }
}

static void fill_ghost(const stripe_halos *halos, const tile_layout *layout, side_id side, int64_t tile_col,
                       uint64_t *const *table, int depth) {
    const uint64_t *const halo = halos->incoming[side] + tile_col * halo_words(layout, depth);
    uint64_t *const ghost = halos->ghosts[side] + tile_col * tile_size(layout->shape);
    if (side == SIDE_ABOVE) {
        unpack_rows(layout, halo, TILE_ROWS - depth, depth, ghost);
        return;
    }
    const uint64_t *const last = table[tile_index(layout, layout->tile_rows - 1, tile_col)];
    const size_t bytes = (size_t)tile_size(layout->shape) * sizeof *ghost;
    if (last != NULL) {
        memcpy(ghost, last, bytes);
    } else {
        memset(ghost, 0, bytes);
    }
    unpack_rows(layout, halo, layout->rows - (layout->tile_rows - 1) * TILE_ROWS, depth, ghost);
}

void halos_accept(stripe_halos *halos, const tile_layout *layout, bool wrap, uint64_t *const *table, int depth,
                  tile_set *awake) {
    const int64_t words = halo_words(layout, depth);
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        uint64_t *const incoming = halos->incoming[side];
        const int64_t first_reader = side == SIDE_ABOVE ? 0 : layout->rows - depth;
        for (int64_t tile_col = 0; incoming != NULL && tile_col < layout->tile_cols; tile_col++) {
            fill_ghost(halos, layout, side, tile_col, table, depth);
            if (memcmp(incoming + tile_col * words, halos->previous[side] + tile_col * words,
                       (size_t)words * sizeof *incoming) != 0) {
                tile_set_add_around(awake, layout, wrap, tile_col, first_reader, first_reader + depth - 1);
            }
        }
        halos->incoming[side] = halos->previous[side];
        halos->previous[side] = incoming;
    }
    halos->are_current = true;
}

const uint64_t *halos_ghost(const stripe_halos *halos, const tile_layout *layout, int64_t tile_row, int64_t tile_col) {
    REQUIRE(tile_row >= -1 && tile_row <= layout->tile_rows);
    const side_id side = tile_row < 0 ? SIDE_ABOVE : SIDE_BELOW;
    const int64_t ghost_row = tile_row < 0 ? 0 : tile_row - (layout->tile_rows - 1);
    if (ghost_row < 0 || halos->ghosts[side] == NULL) {
        return NULL;
    }
    return halos->ghosts[side] + tile_index(layout, ghost_row, tile_col) * tile_size(layout->shape);
}
