#include "grid/tiled/activity.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

_Static_assert(MAX_DEPTH <= TILE_ROWS / 2, "a change in one half of a tile reaches only the tile next to that half");

int64_t max_stacks(const tile_layout *layout) {
    return (layout->bands * divide_up(layout->band_tiles, 2) + 2) * layout->tile_cols;
}

bool tile_set_create(tile_set *set, const tile_layout *layout) {
    set->masks = memory_zeroed((uint64_t)(layout->bands * layout->tile_cols), sizeof *set->masks);
    return set->masks != NULL;
}

void tile_set_clear(tile_set *set, const tile_layout *layout) {
    memset(set->masks, 0, (size_t)(layout->bands * layout->tile_cols) * sizeof *set->masks);
}

void tile_set_add_rows(tile_set *set, const tile_layout *layout, int64_t tile_col, int64_t first, int64_t last) {
    REQUIRE(tile_col >= 0 && tile_col < layout->tile_cols);
    if (last < 0 || first >= layout->rows) {
        return;
    }
    const int32_t band_tiles = (int32_t)layout->band_tiles;
    const int32_t last_tile = (int32_t)(min64(last, layout->rows - 1) / TILE_ROWS);
    for (int32_t tile = (int32_t)(max64(first, 0) / TILE_ROWS); tile <= last_tile; tile++) {
        set->masks[tile / band_tiles * layout->tile_cols + tile_col] |= (uint16_t)(1U << tile % band_tiles);
    }
}

/* The tile columns that a change near one edge can reach: two, where a torus ends in a very narrow one. */
typedef struct column_list {
    int64_t tile_col[2];
    int count;
} column_list;

static column_list columns_beside(const tile_layout *layout, bool wrap, int64_t tile_col, int direction) {
    const int64_t next = tile_col + direction;
    if (!wrap) {
        return (column_list){{next}, next >= 0 && next < layout->tile_cols};
    }
    const int64_t last = layout->tile_cols - 1;
    const bool last_is_narrow = layout->cols - last * tile_width(layout->shape) < MAX_DEPTH;
    const int64_t wrapped = modulo(next, layout->tile_cols);
    return (column_list){{wrapped, modulo(next + direction, layout->tile_cols)},
                         wrapped == last && last_is_narrow ? 2 : 1};
}

void tile_set_add_around(tile_set *set, const tile_layout *layout, bool wrap, int64_t tile_col, int64_t first,
                         int64_t last) {
    tile_set_add_rows(set, layout, tile_col, first, last);
    for (int direction = -1; direction <= 1; direction += 2) {
        const column_list beside = columns_beside(layout, wrap, tile_col, direction);
        for (int i = 0; i < beside.count; i++) {
            tile_set_add_rows(set, layout, beside.tile_col[i], first, last);
        }
    }
}

static void add_atomically(tile_set *set, const tile_layout *layout, int64_t band, int64_t tile_col, unsigned tiles) {
    if (tiles != 0 && band >= 0 && band < layout->bands) {
#pragma omp atomic
        set->masks[band * layout->tile_cols + tile_col] |= (uint16_t)tiles;
    }
}

/* Adds, in `tile_col`, the tiles level with the stack's `changed` ones, and those above and below that they reach. */
static void add_level_with(tile_set *set, const tile_layout *layout, const tile_stack *stack, int64_t tile_col,
                           unsigned changed) {
    const int64_t height = layout->band_tiles;
    const unsigned reached = (changed & stack->changes.upper) | changed << 1 | (changed & stack->changes.lower) << 2;
    /* Bit 0 is the last tile of the band above. */
    const unsigned tiles = reached << (stack->tile_row - stack->band * height);
    add_atomically(set, layout, stack->band - 1, tile_col, (tiles & 1) << (height - 1));
    add_atomically(set, layout, stack->band, tile_col, tiles >> 1 & (unsigned)low_bits(height));
    add_atomically(set, layout, stack->band + 1, tile_col, tiles >> (height + 1));
}

void tile_set_add_readers(tile_set *set, const tile_layout *layout, bool wrap, const tile_stack *stack) {
    add_level_with(set, layout, stack, stack->tile_col, stack->changes.any);
    for (int direction = -1; direction <= 1; direction += 2) {
        const column_list beside = columns_beside(layout, wrap, stack->tile_col, direction);
        for (int i = 0; i < beside.count; i++) {
            add_level_with(set, layout, stack, beside.tile_col[i],
                           direction < 0 ? stack->changes.west : stack->changes.east);
        }
    }
}

void tile_set_list(const tile_set *set, const tile_layout *layout, int64_t first, int64_t end, stack_list *list) {
    REQUIRE(first >= 0 && end <= layout->tile_rows);
    const int64_t height = layout->band_tiles;
    for (int64_t band = first / height; band * height < end && first < end; band++) {
        const int64_t top = band * height;
        const unsigned in_range = (unsigned)(low_bits(min64(end - top, height)) & ~low_bits(max64(first - top, 0)));
        for (int64_t tile_col = 0; tile_col < layout->tile_cols; tile_col++) {
            unsigned tiles = set->masks[band * layout->tile_cols + tile_col] & in_range;
            while (tiles != 0) {
                const int start = __builtin_ctz(tiles);
                const int length = __builtin_ctz(~(tiles >> start));
                list->stacks[list->count] = (tile_stack){.work_before = list_work(*list),
                                                         .tile_col = (int32_t)tile_col,
                                                         .band = (int32_t)band,
                                                         .tile_row = (int32_t)(top + start),
                                                         .length = (int16_t)length};
                list->count++;
                tiles &= ~0U << (start + length);
            }
        }
    }
    ENSURE(list->count <= max_stacks(layout));
}

bool stack_note_changes(tile_stack *stack, const tile_layout *layout, int index, uint64_t upper, uint64_t lower) {
    REQUIRE(index >= 0 && index < stack->length);
    const int margin = layout->shape.margin;
    const uint64_t west_bits = low_bits(margin) << margin;
    /* The last tile column may end anywhere. */
    const uint64_t east_bits =
        stack->tile_col == layout->tile_cols - 1 ? UINT64_MAX : ~low_bits(tile_bits(layout->shape));
    const uint64_t any = upper | lower;
    stack->changes.any |= (uint16_t)((any != 0) << index);
    stack->changes.upper |= (uint16_t)((upper != 0) << index);
    stack->changes.lower |= (uint16_t)((lower != 0) << index);
    stack->changes.west |= (uint16_t)(((any & west_bits) != 0) << index);
    stack->changes.east |= (uint16_t)(((any & east_bits) != 0) << index);
    return any != 0;
}
