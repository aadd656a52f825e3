#include "grid/tiled/state/activity.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

_Static_assert(MAX_DEPTH <= TILE_ROWS / 2, "a change in one half of a tile reaches only the tile next to that half");

enum { FEWEST_TO_SWEEP = 64 };

/* Twice their contents, since they grow by half and are copied as they do. */
uint64_t activity_memory(const tile_layout *layout) {
    const uint64_t stacks = (uint64_t)((layout->bands * divide_up(layout->band_tiles, 2) + 2) * layout->tile_cols);
    return size_add(size_multiply(stacks + MOST_STACKS, 2 * sizeof(tile_stack)),
                    size_multiply((uint64_t)(layout->bands * layout->tile_cols), 4 * sizeof(keyed_sector)));
}

void activity_free(tile_activity *activity) {
    memory_free(activity->listed);
    memory_free(activity->played.stacks);
}

void activity_forget(tile_activity *activity) {
    for (int64_t i = 0; i < activity->sectors->count; i++) {
        sector *const each = activity->sectors->all[i];
        each->woken = each->awake = 0;
        each->is_listed = false;
        memset(each->stale, 0, sizeof each->stale);
    }
    memset(activity->depths, 0, sizeof activity->depths);
    activity->woken = activity->awake = NULL;
    activity->listed_count = activity->played.count = 0;
}

static void forget_depth(tile_activity *activity, int index) {
    for (sector *each = activity->depths[index].stale; each != NULL; each = each->next_stale[index]) {
        each->stale[index] = 0;
    }
    activity->depths[index] = (depth_in_use){0};
}

/* It comes when the sectors have doubled, so it costs little for each. A depth that is no longer in use would keep
 * every sector that a spaceship has passed through. */
static void sweep(tile_activity *activity) {
    for (int index = 0; index < DEPTHS_KEPT; index++) {
        if (activity->depths[index].last_pass <= activity->last_sweep) {
            forget_depth(activity, index);
        }
    }
    directory_sweep(activity->sectors, activity->layout);
    activity->last_sweep = activity->passes;
    activity->sweep_count = activity->sectors->count;
}

bool activity_choose_depth(tile_activity *activity, int depth) {
    REQUIRE(depth >= 1 && depth <= MAX_DEPTH);
    depth_in_use *const depths = activity->depths;
    int chosen = 0;
    for (int index = 1; index < DEPTHS_KEPT && depths[chosen].depth != depth; index++) {
        chosen = depths[index].depth == depth || depths[index].last_pass < depths[chosen].last_pass ? index : chosen;
    }
    const bool is_known = depths[chosen].depth == depth;
    if (!is_known) {
        forget_depth(activity, chosen);
    }
    depths[chosen].depth = depth;
    depths[chosen].last_pass = ++activity->passes;
    activity->present = chosen;
    if (activity->sectors->count > 2 * activity->sweep_count + FEWEST_TO_SWEEP) {
        sweep(activity);
    }
    return is_known;
}

void activity_wake(tile_activity *activity, sector *of, unsigned tiles) {
    if ((tiles & ~(unsigned)__atomic_load_n(&of->woken, __ATOMIC_RELAXED)) != 0 &&
        __atomic_fetch_or(&of->woken, (uint16_t)tiles, __ATOMIC_RELAXED) == 0 && !of->is_listed) {
        of->next_woken = __atomic_exchange_n(&activity->woken, of, __ATOMIC_RELAXED);
    }
}

static void make_stale(tile_activity *activity, sector *of, unsigned tiles) {
    for (int index = 0; index < DEPTHS_KEPT && tiles != 0; index++) {
        if (activity->depths[index].depth != 0 && index != activity->present) {
            if (of->stale[index] == 0) {
                of->next_stale[index] = activity->depths[index].stale;
                activity->depths[index].stale = of;
            }
            of->stale[index] |= (uint16_t)tiles;
        }
    }
}

static void keep_awake(tile_activity *activity, sector *of, unsigned tiles) {
    if (of->awake == 0 && tiles != 0) {
        of->next_awake = activity->awake;
        activity->awake = of;
    }
    of->awake |= (uint16_t)tiles;
}

/* Wakes tiles of the sector at a place, which is `known` unless that is `nowhere`. */
static inline bool wake_at(tile_activity *activity, sector *known, int64_t band, int64_t tile_col, unsigned tiles,
                           wake_kind kind) {
    const tile_layout *const layout = activity->layout;
    if (tiles == 0 || band < 0 || band >= layout->bands) {
        return true;
    }
    tiles &= band_mask(layout, band);
    if (known == activity->sectors->nowhere && tiles != 0) {
        known = kind == WAKE_EXISTING ? sector_at(activity->sectors, band, tile_col)
                                      : sector_made_at(activity->sectors, band, tile_col);
        if (known == NULL || known == activity->sectors->nowhere) {
            return false;
        }
    }
    if (kind == WAKE_NOW) {
        make_stale(activity, known, tiles);
        keep_awake(activity, known, tiles);
    } else {
        activity_wake(activity, known, tiles);
    }
    return true;
}

/* Wakes tiles in a tile column beside a sector, or in its own. In `reached`, bit 0 is the last tile of the band above.
 */
static inline bool wake_column(tile_activity *activity, const sector *of, int64_t tile_col, unsigned reached,
                               wake_kind kind) {
    const int64_t height = activity->layout->band_tiles;
    const unsigned tiles[3] = {(reached & 1) << (height - 1), reached >> 1 & (unsigned)low_bits(height),
                               reached >> (height + 1)};
    const uint64_t x = (uint64_t)(tile_col - of->tile_col + 1);
    bool ok = true;
#pragma GCC unroll 3
    for (int y = 0; y < 3; y++) {
        sector *const known = x < 3 ? of->around[y][x] : activity->sectors->nowhere;
        ok = wake_at(activity, known, of->band + y - 1, tile_col, tiles[y], kind) && ok;
    }
    return ok;
}

/* A change reaches two tile columns on one side where a torus ends in a very narrow one. */
static bool wake_parts(tile_activity *activity, const sector *of, const unsigned reached[COLUMN_PARTS],
                       wake_kind kind) {
    const tile_layout *const layout = activity->layout;
    const int64_t last = layout->tile_cols - 1;
    bool ok = true;
    for (int part = 0; part < COLUMN_PARTS; part++) {
        int64_t tile_col = of->tile_col + part - ANYWHERE;
        if (reached[part] == 0 || (!activity->wrap && (tile_col < 0 || tile_col > last))) {
            continue;
        }
        tile_col = tile_col < 0 ? last : tile_col > last ? 0 : tile_col;
        ok = wake_column(activity, of, tile_col, reached[part], kind) && ok;
        if (activity->wrap && part != ANYWHERE && tile_col == last &&
            layout->cols - last * tile_width(layout->shape) < MAX_DEPTH) {
            ok = wake_column(activity, of, modulo(last + part - ANYWHERE, last + 1), reached[part], kind) && ok;
        }
    }
    return ok;
}

bool activity_wake_readers(tile_activity *activity, sector *of, const tile_changes *changes, wake_kind kind) {
    unsigned reached[COLUMN_PARTS];
    for (int part = 0; part < COLUMN_PARTS; part++) {
        const unsigned upper = changes->in[part][UPPER_HALF];
        const unsigned lower = changes->in[part][LOWER_HALF];
        reached[part] = upper | (upper | lower) << 1 | lower << 2;
    }
    return wake_parts(activity, of, reached, kind);
}

/* The bits of a word column that the neighbour on that side reads. The last tile column may end anywhere. */
static inline uint64_t bits_of_part(const tile_layout *layout, int64_t tile_col, int part) {
    const tile_shape shape = layout->shape;
    return part == NEAR_WEST                                        ? low_bits(shape.margin) << shape.margin
           : part == NEAR_EAST && tile_col != layout->tile_cols - 1 ? ~low_bits(tile_bits(shape))
                                                                    : UINT64_MAX;
}

bool activity_wake_level(tile_activity *activity, sector *of, unsigned tiles, uint64_t change, wake_kind kind) {
    unsigned reached[COLUMN_PARTS];
    for (int part = 0; part < COLUMN_PARTS; part++) {
        reached[part] = (change & bits_of_part(activity->layout, of->tile_col, part)) != 0 ? tiles << 1 : 0;
    }
    return wake_parts(activity, of, reached, kind);
}

void changes_add(tile_changes *changes, const tile_layout *layout, int64_t tile_col, int tile,
                 const uint64_t change[HALVES]) {
#pragma GCC unroll 3
    for (int part = 0; part < COLUMN_PARTS; part++) {
        const uint64_t bits = bits_of_part(layout, tile_col, part);
        for (int half = 0; half < HALVES; half++) {
            changes->in[part][half] |= (uint16_t)(((change[half] & bits) != 0) << tile);
        }
    }
}

/* Drops the listed sectors that have fallen asleep. Few sectors are new in any pass, so only those are sorted. */
static bool list_woken(tile_activity *activity) {
    int64_t kept = 0;
    for (int64_t i = 0; i < activity->listed_count; i++) {
        sector *const each = activity->listed[i].sector;
        each->is_listed = (each->woken | each->stale[activity->present]) != 0;
        activity->listed[kept] = activity->listed[i];
        kept += each->is_listed;
    }
    activity->listed_count = kept;
    int64_t count = 0;
    for (sector *each = activity->woken; each != NULL; each = each->next_woken) {
        count++;
    }
    sector **const stale = &activity->depths[activity->present].stale;
    for (sector *each = *stale; each != NULL; each = each->next_stale[activity->present]) {
        if (!each->is_listed && each->woken == 0) {
            each->next_woken = activity->woken;
            activity->woken = each;
            count++;
        }
    }
    *stale = NULL;
    keyed_sector *const listed =
        memory_reserve(activity->listed, &activity->listed_capacity, kept + 2 * count, sizeof *listed);
    if (listed == NULL) {
        return false;
    }
    activity->listed = listed;
    activity->listed_count = kept + count;
    keyed_sector *const added = listed + kept + count;
    for (int64_t i = 0; activity->woken != NULL; activity->woken = activity->woken->next_woken) {
        activity->woken->is_listed = true;
        added[i++] = (keyed_sector){sector_key(activity->woken), activity->woken};
    }
    sectors_sort(added, count);
    for (int64_t to = kept + count - 1; count > 0; to--) {
        listed[to] = kept > 0 && listed[kept - 1].key > added[count - 1].key ? listed[--kept] : added[--count];
    }
    return true;
}

bool activity_begin(tile_activity *activity, int64_t first, int64_t end, tile_sieve *sieve, const void *context) {
    activity->played.count = 0;
    bool ok = list_woken(activity);
    for (int64_t i = 0; i < activity->listed_count && ok; i++) {
        sector *const each = activity->listed[i].sector;
        unsigned tiles = each->woken | each->stale[activity->present];
        tiles = sieve != NULL ? sieve(context, each, tiles) : tiles;
        make_stale(activity, each, each->woken & tiles);
        each->woken = each->stale[activity->present] = 0;
        const int64_t top = each->band * activity->layout->band_tiles;
        const unsigned in_range = (unsigned)(low_bits(max64(end - top, 0)) & ~low_bits(max64(first - top, 0)));
        keep_awake(activity, each, tiles & ~in_range);
        ok = stacks_append(&activity->played, activity->layout, each, tiles & in_range);
    }
    return ok && stacks_level(&activity->played, activity->layout, activity->lanes);
}

bool activity_stack_rest(tile_activity *activity, stack_list *rest) {
    const int64_t before = activity->played.count;
    bool ok = true;
    for (; activity->awake != NULL; activity->awake = activity->awake->next_awake) {
        ok = ok && stacks_append(&activity->played, activity->layout, activity->awake, activity->awake->awake);
        activity->awake->awake = 0;
    }
    const int64_t count = activity->played.count - before;
    *rest = (stack_list){count > 0 ? activity->played.stacks + before : NULL, count, 0};
    return ok;
}
