#include "grid/tiled/state/halo.h"

#include "base/contract.h"
#include "base/memory.h"
#include "grid/storage.h"

#include <string.h>

enum { DENSE_BOX = 8 << 20, SPARSE_BOX = 256 << 10, HAS_MORE = 1 }; /* a heading is 2 * parts + HAS_MORE */

static int64_t word_columns(tile_shape shape) { return (int64_t)shape.planes * shape.words; }

static int64_t part_words(const stripe_spec *spec, tile_shape shape) {
    return 1 + word_columns(shape) * spec->max_depth;
}

static int64_t most_parts(const stripe_spec *spec, tile_shape shape) {
    const int64_t bytes = spec->is_dense ? DENSE_BOX : SPARSE_BOX;
    return min64(divide_up(spec->cols, tile_width(shape)), bytes / (int64_t)sizeof(uint64_t) / part_words(spec, shape));
}

size_t halo_box_size(const stripe_spec *spec) {
    const tile_shape shape = tile_shape_of(spec);
    return (size_t)(1 + most_parts(spec, shape) * part_words(spec, shape)) * sizeof(uint64_t);
}

uint64_t halos_memory(const stripe_spec *spec, const tile_layout *layout) {
    const uint64_t blocks = (uint64_t)(layout->tile_cols * (tile_size(layout->shape) + 8)) * sizeof(uint64_t);
    return (uint64_t)(has_halo(spec, SIDE_ABOVE) + has_halo(spec, SIDE_BELOW)) * (2 * halo_box_size(spec) + blocks);
}

bool halos_create(stripe_halos *halos) {
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        if (!has_halo(halos->spec, side)) {
            continue;
        }
        halos->outgoing[side] = memory_resize(NULL, halo_box_size(halos->spec), 1);
        halos->incoming[side] = memory_resize(NULL, halo_box_size(halos->spec), 1);
        if (halos->outgoing[side] == NULL || halos->incoming[side] == NULL) {
            return false;
        }
    }
    return true;
}

void halos_free(stripe_halos *halos) {
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        memory_free(halos->outgoing[side]);
        memory_free(halos->incoming[side]);
    }
}

/* The first of the stripe's rows that the neighbour on that side borrows, and that read its own. */
static int64_t first_near(const stripe_halos *halos, side_id side) {
    return side == SIDE_ABOVE ? 0 : halos->spec->rows - halos->spec->max_depth;
}

/* The tiles of a band that hold those rows. */
static unsigned tiles_near(const stripe_halos *halos, side_id side, int64_t band) {
    const int64_t height = halos->activity->layout->band_tiles;
    const int64_t first = first_near(halos, side) / TILE_ROWS - band * height;
    const int64_t end = divide_up(first_near(halos, side) + halos->spec->max_depth, TILE_ROWS) - band * height;
    return (unsigned)(low_bits(min64(max64(end, 0), height)) & ~low_bits(max64(first, 0)));
}

static int64_t border_band(const stripe_halos *halos, side_id side) {
    return side == SIDE_ABOVE ? 0 : halos->activity->layout->bands - 1;
}

void halos_offer(stripe_halos *halos, sector *of, unsigned tiles) {
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        if (halos->outgoing[side] != NULL && !of->is_offered[side] &&
            (tiles & tiles_near(halos, side, of->band)) != 0) {
            of->is_offered[side] = true;
            of->next_offered[side] = halos->offered[side];
            halos->offered[side] = of;
        }
    }
}

static void pack_part(const stripe_halos *halos, side_id side, const sector *of, uint64_t *part) {
    const tile_layout *const layout = halos->activity->layout;
    const int64_t depth = halos->spec->max_depth;
    *part++ = (uint64_t)of->tile_col;
    for (int64_t done = 0; done < depth;) {
        const int64_t row = first_near(halos, side) + done;
        const int64_t rows = min64(depth - done, TILE_ROWS - row % TILE_ROWS);
        const sector *const holder = of->around[row / TILE_ROWS / layout->band_tiles - of->band + 1][1];
        const uint64_t *const tile = holder->tiles[row / TILE_ROWS % layout->band_tiles].of_slot[SLOT_LIVE];
        for (int64_t column = 0; column < word_columns(layout->shape); column++) {
            for (int64_t i = 0; i < rows; i++) {
                part[column * depth + done + i] = tile != NULL ? tile[column * TILE_ROWS + row % TILE_ROWS + i] : 0;
            }
        }
        done += rows;
    }
}

/* Post: returns the box's size in bytes. */
static size_t pack_box(stripe_halos *halos, side_id side) {
    const tile_shape shape = halos->activity->layout->shape;
    const int64_t most = most_parts(halos->spec, shape);
    uint64_t *const box = halos->outgoing[side];
    int64_t parts = 0;
    for (; halos->offered[side] != NULL && parts < most; parts++) {
        sector *const of = halos->offered[side];
        halos->offered[side] = of->next_offered[side];
        of->is_offered[side] = false;
        pack_part(halos, side, of, box + 1 + parts * part_words(halos->spec, shape));
    }
    *box = 2 * (uint64_t)parts + (halos->offered[side] != NULL ? HAS_MORE : 0);
    return (size_t)(1 + parts * part_words(halos->spec, shape)) * sizeof *box;
}

static halo_buffers pack_sides(stripe_halos *halos, const bool takes_part[SIDES]) {
    halo_buffers buffers = {0};
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        if (takes_part[side] && halos->outgoing[side] != NULL) {
            buffers.size[side] = pack_box(halos, side);
            buffers.outgoing[side] = halos->outgoing[side];
            buffers.incoming[side] = halos->incoming[side];
        }
    }
    return buffers;
}

halo_buffers halos_pack(stripe_halos *halos) { return pack_sides(halos, (bool[SIDES]){true, true}); }

/* The rows that read a halo may lie in two bands. */
static bool wake_readers(stripe_halos *halos, side_id side, sector *of, uint64_t change, wake_kind kind) {
    bool ok = activity_wake_level(halos->activity, of, tiles_near(halos, side, of->band), change, kind);
    if (of->band > 0 && tiles_near(halos, side, of->band - 1) != 0) {
        sector *const above = sector_made_at(halos->activity->sectors, of->band - 1, of->tile_col);
        ok = above != NULL &&
             activity_wake_level(halos->activity, above, tiles_near(halos, side, above->band), change, kind) && ok;
    }
    return ok;
}

/* Post: the OR of the bits in which `words` differ from `old`, which is dead if it is NULL. */
static uint64_t difference(const stripe_halos *halos, const uint64_t *words, const uint64_t *old) {
    const int64_t count = part_words(halos->spec, halos->activity->layout->shape) - 1;
    uint64_t change = 0;
    for (int64_t i = 0; i < count; i++) {
        change |= words[i] ^ (old != NULL ? old[i] : 0);
    }
    return change;
}

static bool accept_part(stripe_halos *halos, side_id side, const uint64_t *part, wake_kind kind) {
    const int64_t tile_col = (int64_t)*part++;
    const uint64_t change = difference(halos, part, halo_of(halos, side, tile_col));
    if (change == 0) {
        return true;
    }
    sector *const of = sector_made_at(halos->activity->sectors, border_band(halos, side), tile_col);
    if (of == NULL || (of->halo[side] == NULL && (of->halo[side] = pool_take(halos->tiles, 0)) == NULL)) {
        return false;
    }
    memcpy(of->halo[side], part, (size_t)(part_words(halos->spec, halos->activity->layout->shape) - 1) * sizeof *part);
    if (difference(halos, part, NULL) == 0) {
        pool_give(halos->tiles, 0, of->halo[side]);
        of->halo[side] = NULL;
    }
    return wake_readers(halos, side, of, change, kind);
}

static bool accept_box(stripe_halos *halos, side_id side, const uint64_t *box, wake_kind kind) {
    const int64_t words = part_words(halos->spec, halos->activity->layout->shape);
    bool ok = true;
    for (int64_t part = 0; part < (int64_t)(*box / 2); part++) {
        ok = accept_part(halos, side, box + 1 + part * words, kind) && ok;
    }
    return ok;
}

/* Two neighbours go on until both have said that they have no more. */
bool halos_accept(stripe_halos *halos, halo_buffers buffers, const halo_link *link, wake_kind kind) {
    for (bool ok = true;;) {
        if (link != NULL) {
            link->finish(link->context);
        }
        bool goes_on[SIDES] = {false};
        for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
            if (buffers.outgoing[side] != NULL) {
                const uint64_t *const box = link != NULL ? halos->incoming[side] : halos->outgoing[SIDES - 1 - side];
                ok = accept_box(halos, side, box, kind) && ok;
                goes_on[side] = ((*box | *halos->outgoing[side]) & HAS_MORE) != 0;
            }
        }
        if (!goes_on[SIDE_ABOVE] && !goes_on[SIDE_BELOW]) {
            return ok;
        }
        buffers = pack_sides(halos, goes_on);
        if (link != NULL) {
            link->start(link->context, &buffers);
        }
    }
}

bool halos_wake(stripe_halos *halos, sector *of) {
    bool ok = true;
    for (side_id side = SIDE_ABOVE; side < SIDES; side++) {
        ok = ok && (of->halo[side] == NULL ||
                    wake_readers(halos, side, of, difference(halos, of->halo[side], NULL), WAKE_NEXT));
    }
    return ok;
}

const uint64_t *halo_of(const stripe_halos *halos, side_id side, int64_t tile_col) {
    return sector_at(halos->activity->sectors, border_band(halos, side), tile_col)->halo[side];
}
