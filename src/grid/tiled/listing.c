/* Where a slot's cells are: rectangles around its tiles, in the order in which files have them. */
#include "base/memory.h"
#include "grid/tiled/calls.h"

static bool append(patch_list *list, gol_patch patch) {
    gol_patch *const patches = memory_reserve(list->patches, &list->capacity, list->count + 1, sizeof *patches);
    if (patches == NULL) {
        return false;
    }
    list->patches = patches;
    patches[list->count++] = patch;
    return true;
}

/* A tile's part of `within`, counted from that corner and widened to whole words. It may be empty. */
static gol_region part_of(const tiled *self, gol_region within, int64_t tile_row, int64_t tile_col) {
    const int64_t width = tile_width(self->layout.shape);
    const int64_t top = self->base.spec.first_row + tile_row * TILE_ROWS - within.row;
    const int64_t bottom = min64(top + min64(TILE_ROWS, self->layout.rows - tile_row * TILE_ROWS), within.rows);
    const int64_t left = max64(tile_col * width - within.col, 0) / 64 * 64;
    const int64_t right = min64(64 * gol_row_words((tile_col + 1) * width - within.col), within.cols);
    return (gol_region){max64(top, 0), left, max64(bottom - max64(top, 0), 0), right - left};
}

/* Lists one row of tiles. Pre: `sectors` are those of its band, in order. */
static bool list_tile_row(const tiled *self, slot_id slot, gol_region within, const keyed_sector *sectors,
                          int64_t count, int tile, patch_list *list) {
    const int64_t start = list->count;
    for (const keyed_sector *each = sectors; each < sectors + count; each++) {
        if (each->sector->tiles[tile].of_slot[slot] == NULL) {
            continue;
        }
        const gol_region part =
            part_of(self, within, each->sector->band * self->layout.band_tiles + tile, each->sector->tile_col);
        gol_region *const last = list->count > start ? &list->patches[list->count - 1].region : NULL;
        if (last != NULL && part.col <= last->col + last->cols + 64L * BRIDGED_WORDS) {
            last->cols = part.col + part.cols - last->col;
        } else if (part.rows > 0 && !append(list, (gol_patch){part, self->layout.shape.planes, NULL})) {
            return false;
        }
    }
    return true;
}

/* A narrow grid would be a great many small patches. Pre: the last patch is alone in its rows. */
static void join_upwards(patch_list *list) {
    gol_patch *const last = &list->patches[list->count - 1];
    if (list->count == 1 || (list->count > 2 && last[-2].region.row == last[-1].region.row)) {
        return;
    }
    gol_region joined = last[-1].region;
    const bool fits = joined.row + joined.rows == last->region.row && joined.col == last->region.col &&
                      joined.cols == last->region.cols;
    joined.rows += last->region.rows;
    if (fits && region_words(joined, last->planes) <= BLOCK_WORDS) {
        last[-1].region = joined;
        list->count--;
    }
}

/* Post: returns how many sectors reach into `within`; they are in `found`, in order. */
static int64_t find_sectors(const tiled *self, gol_region within, keyed_sector *found) {
    const int64_t height = self->layout.band_tiles * TILE_ROWS;
    const int64_t width = tile_width(self->layout.shape);
    int64_t count = 0;
    for (int64_t i = 0; i < self->sectors.count; i++) {
        sector *const each = self->sectors.all[i];
        const int64_t top = self->base.spec.first_row + each->band * height - within.row;
        const int64_t left = each->tile_col * width - within.col;
        if (top < within.rows && top + height > 0 && left < within.cols && left + width > 0) {
            found[count++] = (keyed_sector){sector_key(each), each};
        }
    }
    sectors_sort(found, count);
    return count;
}

bool tiled_list(const stripe *base, slot_id slot, gol_region within, patch_list *list) {
    const tiled *const self = (const tiled *)base;
    keyed_sector *const found = memory_resize(NULL, (uint64_t)self->sectors.count, sizeof *found);
    bool ok = found != NULL;
    const int64_t count = ok ? find_sectors(self, within, found) : 0;
    for (int64_t first = 0, end = 0; first < count && ok; first = end) {
        while (end < count && found[end].sector->band == found[first].sector->band) {
            end++;
        }
        for (int tile = 0; tile < self->layout.band_tiles && ok; tile++) {
            const int64_t before = list->count;
            ok = list_tile_row(self, slot, within, found + first, end - first, tile, list);
            if (list->count == before + 1) {
                join_upwards(list);
            }
        }
    }
    memory_free(found);
    return ok;
}
