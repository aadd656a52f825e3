#include "grid/tiled/state/directory.h"

#include "base/contract.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CELLS = 16 };

static pool_plan plan_for(const stripe_spec *spec, const tile_layout *layout) {
    return (pool_plan){sizeof(sector) + (size_t)layout->band_tiles * sizeof(tile_entry),
                       likely_blocks(spec, layout->bands * layout->tile_cols), 1, INT64_MAX};
}

uint64_t directory_memory(const stripe_spec *spec, const tile_layout *layout) {
    enum { POINTERS = 8 }; /* in `all`, in the table, and in the one before it */
    const uint64_t count = (uint64_t)(layout->bands * layout->tile_cols);
    return size_add(pool_memory(plan_for(spec, layout), count),
                    size_multiply(count + FIRST_CELLS, POINTERS * sizeof(sector *)) + plan_for(spec, layout).size);
}

bool directory_create(tile_directory *sectors, const stripe_spec *spec, const tile_layout *layout,
                      memory_budget *budget) {
    sectors->sector_size = plan_for(spec, layout).size;
    sectors->pool = pool_create(plan_for(spec, layout), budget);
    sectors->nowhere = memory_zeroed(1, sectors->sector_size);
    sectors->table = memory_zeroed(FIRST_CELLS, sizeof(sector *));
    sectors->mask = FIRST_CELLS - 1;
    return sectors->pool != NULL && sectors->nowhere != NULL && sectors->table != NULL;
}

void directory_free(tile_directory *sectors) {
    pool_free(sectors->pool);
    memory_free(sectors->nowhere);
    memory_free(sectors->all);
    memory_free(sectors->table);
}

/* Post: the cell that has that sector, or else the empty one where it belongs. */
static sector **cell_for(const tile_directory *sectors, int64_t band, int64_t tile_col) {
    uint64_t cell = key_of((uint64_t)band << 32 ^ (uint64_t)tile_col) & sectors->mask;
    while (sectors->table[cell] != NULL &&
           (sectors->table[cell]->band != band || sectors->table[cell]->tile_col != tile_col)) {
        cell = (cell + 1) & sectors->mask;
    }
    return &sectors->table[cell];
}

sector *sector_at(const tile_directory *sectors, int64_t band, int64_t tile_col) {
    sector *const found = *cell_for(sectors, band, tile_col);
    return found != NULL ? found : sectors->nowhere;
}

/* Pre: the table is empty. */
static void enter_all(tile_directory *sectors) {
    for (int64_t i = 0; i < sectors->count; i++) {
        *cell_for(sectors, sectors->all[i]->band, sectors->all[i]->tile_col) = sectors->all[i];
    }
}

static bool make_room(tile_directory *sectors) {
    sector **const all = memory_reserve(sectors->all, &sectors->capacity, sectors->count + 1, sizeof(sector *));
    if (all == NULL) {
        return false;
    }
    sectors->all = all;
    if (2 * (uint64_t)sectors->count < sectors->mask) {
        return true;
    }
    sector **const table = memory_zeroed(2 * (sectors->mask + 1), sizeof(sector *));
    if (table == NULL) {
        return false;
    }
    memory_free(sectors->table);
    sectors->table = table;
    sectors->mask = 2 * sectors->mask + 1;
    enter_all(sectors);
    return true;
}

/* Has the neighbours of `middle` point at `target` in its place. */
static void tell_neighbours(const tile_directory *sectors, const sector *middle, sector *target) {
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            if (middle->around[y][x] != sectors->nowhere && middle->around[y][x] != middle) {
                middle->around[y][x]->around[2 - y][2 - x] = target;
            }
        }
    }
}

sector *sector_made_at(tile_directory *sectors, int64_t band, int64_t tile_col) {
    REQUIRE(band >= 0 && band <= INT32_MAX && tile_col >= 0 && tile_col <= INT32_MAX);
    sector *made = *cell_for(sectors, band, tile_col);
    if (made != NULL) {
        return made;
    }
    made = make_room(sectors) ? pool_take(sectors->pool, 0) : NULL;
    if (made == NULL) {
        return NULL;
    }
    memset(made, 0, sectors->sector_size);
    made->band = (int32_t)band;
    made->tile_col = (int32_t)tile_col;
    *cell_for(sectors, band, tile_col) = sectors->all[sectors->count++] = made;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            made->around[y][x] = sector_at(sectors, band + y - 1, tile_col + x - 1);
        }
    }
    tell_neighbours(sectors, made, made);
    return made;
}

static bool is_blank(const sector *of, const tile_layout *layout) {
    bool is_used = of->is_listed || (of->woken | of->awake) != 0 || of->landing_list != 0;
    for (int depth = 0; depth < DEPTHS_KEPT; depth++) {
        is_used = is_used || of->stale[depth] != 0;
    }
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        is_used = is_used || of->halo[side] != NULL || of->is_offered[side];
    }
    for (const tile_entry *entry = of->tiles; entry < of->tiles + layout->band_tiles && !is_used; entry++) {
        is_used = entry->terms != NULL;
        for (slot_id slot = SLOT_LIVE; slot < SLOTS; slot++) {
            is_used = is_used || entry->of_slot[slot] != NULL;
        }
    }
    return !is_used;
}

void directory_sweep(tile_directory *sectors, const tile_layout *layout) {
    const int64_t before = sectors->count;
    sectors->count = 0;
    for (int64_t i = 0; i < before; i++) {
        sector *const each = sectors->all[i];
        if (is_blank(each, layout)) {
            tell_neighbours(sectors, each, sectors->nowhere);
            pool_give(sectors->pool, 0, each);
        } else {
            sectors->all[sectors->count++] = each;
        }
    }
    if (sectors->count < before) {
        memset(sectors->table, 0, (sectors->mask + 1) * sizeof(sector *));
        enter_all(sectors);
    }
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t one = ((const keyed_sector *)a)->key;
    const uint64_t other = ((const keyed_sector *)b)->key;
    return (one > other) - (one < other);
}

void sectors_sort(keyed_sector *sectors, int64_t count) {
    if (count > 1) {
        qsort(sectors, (size_t)count, sizeof *sectors, compare_keys);
    }
}

unsigned sector_occupied(const sector *of, const tile_layout *layout, slot_id slot) {
    unsigned tiles = 0;
    for (int tile = 0; tile < layout->band_tiles; tile++) {
        tiles |= (unsigned)(of->tiles[tile].of_slot[slot] != NULL) << tile;
    }
    return tiles;
}
