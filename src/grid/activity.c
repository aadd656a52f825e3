#include "grid/activity.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

_Static_assert(MAX_DEPTH <= TILE_ROWS / 2, "a change in one half of a tile reaches only the tile next to that half");

int64_t max_runs(const tile_layout *layout) {
    return (layout->bands * divide_up(layout->band_tiles, 2) + 2) * layout->strips;
}

bool tile_set_create(tile_set *set, const tile_layout *layout) {
    set->masks = memory_zeroed((uint64_t)(layout->bands * layout->strips), sizeof *set->masks);
    return set->masks != NULL;
}

void tile_set_clear(tile_set *set, const tile_layout *layout) {
    memset(set->masks, 0, (size_t)(layout->bands * layout->strips) * sizeof *set->masks);
}

void tile_set_add_rows(tile_set *set, const tile_layout *layout, int64_t strip, int64_t first, int64_t last) {
    REQUIRE(strip >= 0 && strip < layout->strips);
    if (last < 0 || first >= layout->rows) {
        return;
    }
    const int32_t band_tiles = (int32_t)layout->band_tiles;
    const int32_t last_tile = (int32_t)(min64(last, layout->rows - 1) / TILE_ROWS);
    for (int32_t tile = (int32_t)(max64(first, 0) / TILE_ROWS); tile <= last_tile; tile++) {
        set->masks[tile / band_tiles * layout->strips + strip] |= (uint16_t)(1U << tile % band_tiles);
    }
}

/* The strips that a change near one edge can reach. There are two where a torus ends in a very narrow strip. */
typedef struct strip_list {
    int64_t strip[2];
    int count;
} strip_list;

static strip_list strips_beside(const tile_layout *layout, bool wrap, int64_t strip, int direction) {
    const int64_t next = strip + direction;
    if (!wrap) {
        return (strip_list){{next}, next >= 0 && next < layout->strips};
    }
    const int64_t last = layout->strips - 1;
    const bool last_is_narrow = layout->cols - last * tile_cols(layout->shape) < MAX_DEPTH;
    const int64_t wrapped = modulo(next, layout->strips);
    return (strip_list){{wrapped, modulo(next + direction, layout->strips)}, wrapped == last && last_is_narrow ? 2 : 1};
}

void tile_set_add_around(tile_set *set, const tile_layout *layout, bool wrap, int64_t strip, int64_t first,
                         int64_t last) {
    tile_set_add_rows(set, layout, strip, first, last);
    for (int direction = -1; direction <= 1; direction += 2) {
        const strip_list beside = strips_beside(layout, wrap, strip, direction);
        for (int i = 0; i < beside.count; i++) {
            tile_set_add_rows(set, layout, beside.strip[i], first, last);
        }
    }
}

static void add_atomically(tile_set *set, const tile_layout *layout, int64_t band, int64_t strip, unsigned tiles) {
    if (tiles != 0 && band >= 0 && band < layout->bands) {
#pragma omp atomic
        set->masks[band * layout->strips + strip] |= (uint16_t)tiles;
    }
}

/* Adds, in `strip`, the tiles level with the run's `changed` ones, and those above and below that they reach. */
static void add_level_with(tile_set *set, const tile_layout *layout, const tile_run *run, int64_t strip,
                           unsigned changed) {
    const int64_t height = layout->band_tiles;
    const unsigned reached = (changed & run->changes.upper) | changed << 1 | (changed & run->changes.lower) << 2;
    /* Bit 0 is the last tile of the band above. */
    const unsigned tiles = reached << (run->tile_row - run->band * height);
    add_atomically(set, layout, run->band - 1, strip, (tiles & 1) << (height - 1));
    add_atomically(set, layout, run->band, strip, tiles >> 1 & (unsigned)low_bits(height));
    add_atomically(set, layout, run->band + 1, strip, tiles >> (height + 1));
}

void tile_set_add_readers(tile_set *set, const tile_layout *layout, bool wrap, const tile_run *run) {
    add_level_with(set, layout, run, run->strip, run->changes.any);
    for (int direction = -1; direction <= 1; direction += 2) {
        const strip_list beside = strips_beside(layout, wrap, run->strip, direction);
        for (int i = 0; i < beside.count; i++) {
            add_level_with(set, layout, run, beside.strip[i], direction < 0 ? run->changes.west : run->changes.east);
        }
    }
}

void tile_set_add_all(tile_set *set, const tile_layout *layout, const tile_set *other) {
    for (int64_t i = 0; i < layout->bands * layout->strips; i++) {
        set->masks[i] |= other->masks[i];
    }
}

void tile_set_list(const tile_set *set, const tile_layout *layout, int64_t first, int64_t end, run_list *list) {
    REQUIRE(first >= 0 && end <= layout->tile_rows);
    const int64_t height = layout->band_tiles;
    for (int64_t band = first / height; band * height < end && first < end; band++) {
        const int64_t top = band * height;
        const unsigned in_range = (unsigned)(low_bits(min64(end - top, height)) & ~low_bits(max64(first - top, 0)));
        for (int64_t strip = 0; strip < layout->strips; strip++) {
            unsigned tiles = set->masks[band * layout->strips + strip] & in_range;
            while (tiles != 0) {
                const int start = __builtin_ctz(tiles);
                const int length = __builtin_ctz(~(tiles >> start));
                list->runs[list->count] = (tile_run){.work_before = list_work(*list),
                                                     .strip = (int32_t)strip,
                                                     .band = (int32_t)band,
                                                     .tile_row = (int32_t)(top + start),
                                                     .length = (int16_t)length};
                list->count++;
                tiles &= ~0U << (start + length);
            }
        }
    }
    ENSURE(list->count <= max_runs(layout));
}

bool run_note_changes(tile_run *run, const tile_layout *layout, int index, uint64_t upper, uint64_t lower) {
    REQUIRE(index >= 0 && index < run->length);
    const int margin = layout->shape.margin;
    const uint64_t west_bits = low_bits(margin) << margin;
    /* The last strip may end anywhere. */
    const uint64_t east_bits = run->strip == layout->strips - 1 ? UINT64_MAX : ~low_bits(tile_bits(layout->shape));
    const uint64_t any = upper | lower;
    run->changes.any |= (uint16_t)((any != 0) << index);
    run->changes.upper |= (uint16_t)((upper != 0) << index);
    run->changes.lower |= (uint16_t)((lower != 0) << index);
    run->changes.west |= (uint16_t)(((any & west_bits) != 0) << index);
    run->changes.east |= (uint16_t)(((any & east_bits) != 0) << index);
    return any != 0;
}
